#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# usage: faults.sh [KERNEL [BIND-CYCLES]]
#
# Whatever happens to the device under busy readers must end in ENODEV or a new epoch, and
# never in a warning, a leak, a hang or a count across the break.

. selftests/guest/guest.sh
boot '' --topology root-port --no-driver --no-udev --timeout 3600 \
	--allow-log 'AER|PCIe Bus Error|error status/mask|MalfTLP'

# The PMU stays on the CPU that probed, and CPU 0 cannot go offline.
taskset -c 1 insmod "$MODULES/perf_evidence.ko"

# make test-soak asks for 1,000. On the debug kernel each takes 1.5 CPU-seconds.
[ "$kernel" != debug ] || : "${argument:=10}"
export BIND_CYCLES="${argument:-30}"
# Hot removal ends lockdep's checking, with a report on pciehp's own locks; after AER recovery
# that comes even before the driver's turn. So the debug kernel makes it in kselftests.sh.
if [ "$kernel" = debug ]; then
	harness fault_test -T hot_removal
else
	harness fault_test
fi
tap_done
