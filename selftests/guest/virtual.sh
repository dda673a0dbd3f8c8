#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# usage: virtual.sh [KERNEL]
#
# A virtual function has its physical function's link, sizes and decoding. QEMU gives the reference
# device no extended config space, and so no SR-IOV. Its block is passed off as that of a virtual
# function of QEMU's NVMe.

# The checks are called by name.
# shellcheck disable=SC2317
. selftests/guest/guest.sh
boot attach_test --sriov --no-udev

physical=0000:01:00.0 virtual=0000:01:00.1

# refused MESSAGE
refused() {
	exits 1 sh -c "echo $virtual@0+0 >$driver/attach"
	dmesg | grep "$virtual: $1"
}

decoding_is_the_physical_functions() {
	refused 'no counter block answers'
	setpci -s $physical ECAP_SRIOV+8.w=0:8
	refused 'memory decoding is off'
	setpci -s $physical ECAP_SRIOV+8.w=8:8
}

sizes_are_the_physical_functions() {
	control=0x$(setpci -s $physical CAP_EXP+8.w)
	reads negotiated_payload_bytes $((128 << (control >> 5 & 7))) $virtual
	reads max_read_request_bytes $((128 << (control >> 12 & 7))) $virtual
	reads usable_tags $((control & 0x100 ? 64 : 32)) $virtual
}

path_leads_through_the_physical_function() {
	exits 0 pcie-gate record -o "$tmp/run" --duration 200ms --interval 100ms
	exits 0 head -n 1 "$tmp/run"
	holds "[.path[] | [.address, .function]] ==
		[[\"$virtual\", \"virtual\"], [\"$physical\", \"physical\"], [\"0000:00:1c.0\", null]]"
}

vm-bind nvme $physical
echo 0 >/sys/bus/pci/devices/$physical/sriov_drivers_autoprobe
echo 1 >/sys/bus/pci/devices/$physical/sriov_numvfs
check "attaching goes by the physical function's decoding" decoding_is_the_physical_functions
echo "$DEVICE" >$driver/unbind
insmod "$programs/$kernel/attach_test.ko" as=$virtual
check "sizes and tags are the physical function's" sizes_are_the_physical_functions
check "the path leads through the physical function" path_leads_through_the_physical_function
tap_done
