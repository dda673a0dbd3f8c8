#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# usage: upsets.sh [KERNEL [BIND-CYCLES | removal]]
#
# Whatever happens to the device under busy readers must end in ENODEV or a new epoch, and
# never in a warning, a leak, a hang or a count across the break.

. selftests/guest/guest.sh
boot '' --topology root-port --no-driver --no-udev --timeout 3600 \
	--allow-log 'AER|PCIe Bus Error|error status/mask|MalfTLP'

# The PMU stays on the CPU that probed, and CPU 0 cannot go offline.
taskset -c 1 insmod "$MODULES/perf_evidence.ko"

# One kernel makes the long run. On the debug kernel it takes 25 CPU-minutes.
[ "$kernel" != rt ] || : "${argument:=1000}"
export BIND_CYCLES="${argument:-30}"
# After a rescan, AER recovery and hot removal in one boot, lockdep reports a cycle among the PCI
# core's own locks (pci_rescan_remove_lock, pci_slot_mutex, pciehp's reset_lock), and then stops
# checking. So the debug kernel makes the removal in another boot.
if [ "$argument" = removal ]; then
	harness upset_test -t hot_removal
elif [ "$kernel" = debug ]; then
	harness upset_test -T hot_removal
else
	harness upset_test
fi
tap_done
