#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# usage: beside.sh [KERNEL [removal]]
#
# The driver must read a block beside an owner that knows nothing of it, change nothing for that
# owner, and stay off the BAR whenever the function would not answer.

# The checks are called by name.
# shellcheck disable=SC2317
. selftests/guest/guest.sh
boot '' --owner vfio-pci --topology root-port \
	--allow-log 'AER|PCIe Bus Error|error status/mask|MalfTLP' \
	--set tags=128 --set request_limit=mps \
	--add-device --set device_id=0x10f1 --set bar=2 --set bar_offset=0x3000

other=0000:02:00.0
folder=/sys/bus/pci/devices/$DEVICE
strays=/run/vm/out/strays
export PERF_EVIDENCE_DEVICE="$DEVICE"

# refuses FILE TEXT MESSAGE
refuses() {
	if echo "$2" >"$driver/$1"; then
		echo "$1 took $2"
		return 1
	fi
	/run/vm/busybox dmesg -c >"$tmp/out"
	says "$3"
}

wrong_windows_are_refused() {
	for bad in '' $other 02:00.0@2+0 $other@2 "$other@2+0x3000 x" $other@4294967298+0x3000 \
		$other@2+-1 0000:02:20.0@2+0x3000; do
		refuses attach "$bad" 'attach takes ADDRESS@BAR+OFFSET'
	done
	refuses attach 0000:7f:00.0@2+0x3000 'no such PCI function'
	refuses attach $other@0+0 'BAR 0 is not a memory BAR'
	refuses attach $other@6+0 'BAR 6 is not a memory BAR'
	refuses attach $other@2+0x3008 'do not fit in BAR 2'
	refuses attach $other@2+0x2004 'not a multiple of 8 bytes'
	refuses attach $other@2+0x2000 'no counter block answers'
	refuses detach $other 'not attached'
	refuses detach $other@2+0x3000 'detach takes an address'
	exits 0 refload --device $other --counts
	grep -x bar_reads=1 "$tmp/out"
	grep -x bar_writes=0 "$tmp/out"
}

tool_suggests_attaching() {
	exits 2 pcie-gate
	says $driver/attach
}

state() {
	cksum <"$folder/config"
	cat "$folder/enable" /proc/iomem
	readlink "$folder/driver"
}

attaching_changes_nothing() {
	state >"$tmp/before"
	echo "$DEVICE@0+0" >$driver/attach
	reads tags 128
	grep -E '^0x400 cycles +[1-9]' "/sys/kernel/debug/perf_evidence/$DEVICE/registers"
	[ ! -e /sys/bus/event_source/devices/perf_evidence0 ]
	state | diff "$tmp/before" -
}

second_attach_is_refused() {
	writes=$(engine_count bar_writes)
	refuses attach "$DEVICE@0+0" 'already attached'
	[ "$(engine_count bar_writes)" -eq "$writes" ]
}

# passes [COMMAND]...: the gate, under that command.
passes() {
	exits 0 "$@" pcie-gate check "$tmp/contract.ini" --device "$DEVICE" --interval 50ms \
		--probe "refload --device $DEVICE --set depth=1 --cycles 300000" -- \
		refload --device "$DEVICE" --cycles 1000000
	says PASS
}

example_rule_attaches() {
	sed "s/0000:01:00.0/$other/; s/0x4000/0x3000/" driver/udev/*-attach.rules.example \
		>/run/udev/rules.d/61-attach.rules
	udevadm control --reload
	vm-bind pci-stub $other
	udevadm settle
	reads tags 64 $other
}

# stays_off SETPCI-REGISTER OFF ON MESSAGE: as a program may leave it, behind the kernel's back.
stays_off() {
	setpci -s "$DEVICE" "$1=$2"
	exits 2 pcie-gate record --device "$DEVICE" -o "$tmp/$1" --duration 100ms
	says "$4"
	reads cycles unknown
	echo "$DEVICE" >$driver/detach
	refuses attach "$DEVICE@0+0" 'and left so'
	setpci -s "$DEVICE" "$1=$3"
	echo "$DEVICE@0+0" >$driver/attach
}

unloading_with_readers() {
	(while :; do read -r _ <"$folder/perf_evidence/cycles" || :; done) 2>/dev/null &
	trap 'kill $!' EXIT
	rmmod perf_evidence
	[ ! -e "$folder/perf_evidence" ]
	insmod "$MODULES/perf_evidence.ko"
	echo "$DEVICE@0+0" >$driver/attach
}

idle_vfio_is_left_asleep() {
	echo "$DEVICE" >$driver/detach
	rmmod vfio_pci
	VFIO_PCI_OPTIONS='' vm-bind vfio-pci "$DEVICE"
	until grep -q suspended "$folder/power/runtime_status"; do sleep 0.1; done
	refuses attach "$DEVICE@0+0" disable_idle_d3=1
	grep suspended "$folder/power/runtime_status"
	echo on >"$folder/power/control"
	echo "$DEVICE@0+0" >$driver/attach
}

# Each count must be able to rise. QEMU itself drops an access with decoding off, as in a reset.
strays_are_counted() {
	[ ! -s $strays ]
	[ "$(engine_count bar_unclaimed)" -eq 0 ]
	vm-bind pci-stub "$DEVICE"
	setpci -s "$DEVICE" CAP_PM+4.w=3:3
	$programs/user_driver map "$DEVICE"
	setpci -s "$DEVICE" CAP_PM+4.w=0:3 COMMAND=0:2
	$programs/user_driver map "$DEVICE"
	setpci -s "$DEVICE" COMMAND=2:2
	[ "$(engine_count bar_unclaimed)" -eq 1 ]
	[ "$(wc -l <$strays)" -eq 1 ]
}

lockdep_is_still_on() {
	grep 'debug_locks: *1' /proc/lockdep_stats
}

vm-monitor logfile out/strays
vm-monitor log guest_errors
# On the debug kernel, hot removal needs a boot of its own: see faults.sh.
if [ "$argument" = removal ]; then
	echo "$DEVICE@0+0" >$driver/attach
	harness beside_test -t hot_removal
	tap_done
	exit
fi
sed '/^payload/s/256/128/; s/16 GB/6 GB/; s/tags = 64/tags = 128/' Documentation/examples/contract.ini \
	>"$tmp/contract.ini"

check "a wrong address, BAR, offset or magic is refused before any write" wrong_windows_are_refused
check "with no device, the tool suggests attaching" tool_suggests_attaching
check "attaching changes nothing for the owner" attaching_changes_nothing
check "a second attach is refused before any write" second_attach_is_refused
if [ "$kernel" != debug ]; then
	check "check passes beside vfio-pci" passes
	check "and while a program has the function open" passes $programs/user_driver vfio "$DEVICE"
	vm-bind pci-stub "$DEVICE"
	check "and beside pci-stub" passes
	check "the example udev rule attaches" example_rule_attaches
	check "a function with decoding off is left alone" stays_off COMMAND 0:2 2:2 'decoding off'
	check "so is one in D3hot" stays_off CAP_PM+4.w 3:3 0:3 'is asleep'
	OWNER=pci-stub harness beside_test -t function_level_reset
else
	harness beside_test -T runtime_suspend -T hot_removal -T fatal_error
fi
check "the module unloads under a reader" unloading_with_readers
check "an idle function that vfio-pci has put to sleep is left so" idle_vfio_is_left_asleep
harness beside_test -t runtime_suspend
if [ "$kernel" = debug ]; then
	harness beside_test -t fatal_error
	check "lockdep has checked all this" lockdep_is_still_on
else
	check "no access went astray, and one that does is counted" strays_are_counted
fi
tap_done
