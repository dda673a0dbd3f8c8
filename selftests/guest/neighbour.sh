#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# usage: neighbour.sh [KERNEL]
#
# Where the driver does bind, it must leave programs and the slot's other functions what they had,
# and keep interrupts off only briefly.

# The checks are called by name.
# shellcheck disable=SC2317
. selftests/guest/guest.sh
boot '' --iommu --sibling --topology root-port --no-udev --add-device --set taps=basic \
	--allow-log 'AER|PCIe Bus Error|error status/mask|CmpltAbrt'

sibling=${DEVICE%.*}.0
folder=/sys/bus/pci/devices/$DEVICE

program_maps_the_bar() {
	exits 0 $programs/user_driver map "$DEVICE"
	says 0x44564550
}

unbinding_leaves_bus_master() {
	setpci -s "$DEVICE" COMMAND=4:4
	echo "$DEVICE" >$driver/unbind
	command=$(setpci -s "$DEVICE" COMMAND)
	read -r enabled <"$folder/enable"
	echo "$DEVICE" >$driver/bind
	[ $((0x$command & 4)) -eq 4 ]
	[ "$enabled" -eq 0 ]
}

vfio_takes_the_sibling() {
	[ -e "$folder/iommu_group/devices/$sibling" ]
	vm-bind vfio-pci "$sibling"
	status=0
	$programs/user_driver vfio "$sibling" true || status=$?
	echo "$sibling" >/sys/bus/pci/drivers/vfio-pci/unbind
	return $status
}

counting_outlasts_a_failed_recovery() {
	read -r before <"$folder/perf_evidence/epoch"
	setpci -s 00:10.0 ECAP_AER+c.l=0:8000
	vm-monitor pcie_aer_inject_error port0 COMP_ABORT
	until dmesg | grep 'device recovery failed'; do sleep 0.1; done
	refload --device "$DEVICE" --cycles 10000
	reads bytes_retired "$(engine_count bytes)"
	reads epoch $((before + 1))
}

for PERF_EVIDENCE_DEVICE in $DEVICES; do
	export PERF_EVIDENCE_DEVICE
	harness irqs_test
done
check "a program maps the BAR" program_maps_the_bar
check "unbinding leaves Bus Master on" unbinding_leaves_bus_master
check "VFIO takes another function of the IOMMU group" vfio_takes_the_sibling
check "counting outlasts a non-fatal error beside a function with no driver" \
	counting_outlasts_a_failed_recovery
tap_done
