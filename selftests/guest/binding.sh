#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The driver must find a block wherever it is told to look, beside an owner or several at
# once, and must leave alone whatever is not a block.

# The checks are called by name.
# shellcheck disable=SC2317
. selftests/guest/guest.sh
boot attach_test \
	--allow-log 'no counter block answers|counter block has version|already attached' \
	--allow-log 'set the module parameter|probe (of .* failed|with driver .* failed)' \
	--allow-log 'multiple of 8 bytes' \
	--add-device --set taps=basic --set tags=1024 --set ten_bit_tags=1 \
	--add-device --set fault=bad_magic \
	--add-device --set fault=bad_version \
	--add-device --set device_id=0x10f1 --set bar=2 --set bar_offset=0x3000 \
	--add-device --set device_id=0x10f2 --set bar=4 --set bar_offset=0x1000

plain=0000:00:10.0 basic=0000:00:11.0 bad_magic=0000:00:12.0 bad_version=0000:00:13.0
by_id=0000:00:14.0 by_override=0000:00:15.0
devices=/sys/bus/pci/devices
parameters=/sys/module/perf_evidence/parameters

# put TEXT FILE: unlike the shell's own echo, it says why a write failed.
put() {
	/bin/echo "$1" >"$2"
}

logged() {
	dmesg | grep "$1: .*$2"
}

# counts_its_own ADDRESS CYCLES
counts_its_own() {
	echo 1 >"$devices/$1/perf_evidence/clear"
	refload --device "$1" --cycles "$2"
	reads bytes_retired "$(engine_count bytes "$1")" "$1"
}

# refused ADDRESS MESSAGE
refused() {
	logged "$1" "$2"
	[ ! -e "$devices/$1/driver" ]
	[ "$(engine_count bar_reads "$1")" -gt 0 ]
	[ "$(engine_count bar_writes "$1")" -eq 0 ]
}

absent_taps_are_unknown() {
	reads stall_no_buffer unknown $basic
	reads bytes_written unknown $basic
	reads bytes_written 0 $plain
	for test in sysfs ioctl perf debugfs; do
		PERF_EVIDENCE_DEVICE=$basic "build/kselftest/perf_evidence/${test}_test"
	done
}

ten_bit_tags_give_768() {
	setpci -s $basic CAP_EXP+28.w=1000:1000
	reads usable_tags 768 $basic
	setpci -s $basic CAP_EXP+28.w=0:1000
	reads usable_tags 256 $basic
}

new_id_binds_at_bar_and_offset() {
	echo 1af4 10f1 >$driver/new_id
	logged $by_id "BAR 0 is not a memory BAR"
	echo 2 >$parameters/bar
	for offset in 0x10000000 -1 0x2004 0x2000; do
		put $offset $parameters/offset || continue
		exits 1 put $by_id $driver/bind
	done
	logged $by_id "do not fit in BAR 2"
	logged $by_id "multiple of 8 bytes"
	refused $by_id "no counter block answers"
	echo 0x3000 >$parameters/offset
	echo $by_id >$driver/bind
	echo 0 >$parameters/bar
	echo 0 >$parameters/offset
	counts_its_own $by_id 10000
}

driver_override_binds_at_its_own_window() {
	for bad in 4+0x1000 $by_override $by_override@4 "$by_override@4+0x1000 x"; do
		exits 1 put "$bad" $parameters/windows
	done
	echo "0000:7f:00.0@1+0,$by_override@4+0x1000" >$parameters/windows
	echo perf_evidence >$devices/$by_override/driver_override
	echo $by_override >/sys/bus/pci/drivers_probe
	counts_its_own $by_override 20000
}

devices_are_separate_and_keep_their_index() {
	echo $plain >$driver/unbind
	echo $basic >$driver/unbind
	echo $basic >$driver/bind
	echo $plain >$driver/bind
	counts_its_own $basic 30000
	reads bytes_retired 0 $plain
	index=0
	for address in $plain $basic $by_id $by_override; do
		reads index $index "$address"
		[ -d "$devices/$address/misc/perf_evidence$index" ]
		[ -d "/sys/bus/event_source/devices/perf_evidence$index" ]
		index=$((index + 1))
	done
}

second_block_is_refused() {
	writes=$(engine_count bar_writes)
	exits 1 insmod "$programs/$kernel/attach_test.ko"
	says "File exists"
	logged $plain "already attached"
	[ "$(engine_count bar_writes)" -eq "$writes" ]
	counts_its_own $plain 10000
}

# own ADDRESS: binds the example owner to it.
own() {
	echo perf_evidence_example >"$devices/$1/driver_override"
	echo "$1" >${driver}_example/bind
}

owner_attaches() {
	insmod "$MODULES/perf_evidence_example.ko"
	echo $plain >$driver/unbind
	own $plain
	counts_its_own $plain 10000
	exits 1 rmmod perf_evidence
}

owner_outlives_a_refusal() {
	own $bad_magic
	[ ! -e $devices/$bad_magic/perf_evidence ]
	echo 1 >$devices/$bad_magic/reset
	rmmod perf_evidence_example
	[ ! -e $devices/$plain/perf_evidence ]
}

check "a wrong magic is refused and never written to" refused $bad_magic "no counter block answers"
check "a wrong version likewise" refused $bad_version "counter block has version"
check "absent taps are unknown, and registers are read in halves" absent_taps_are_unknown
check "10-bit tags give 768" ten_bit_tags_give_768
check "new_id binds at a BAR and offset" new_id_binds_at_bar_and_offset
check "driver_override binds at the device's own window" driver_override_binds_at_its_own_window
check "four devices are separate, and keep their index" devices_are_separate_and_keep_their_index
check "a second block on one function gets EEXIST" second_block_is_refused
check "an owning driver attaches" owner_attaches
export PERF_EVIDENCE_DEVICE=$plain
harness fault_test -t function_level_reset -t suspend -t unbinding_with_files_open
check "an owning driver outlives a refusal, and detaches" owner_outlives_a_refusal
insmod "$programs/$kernel/attach_test.ko"
harness pause_test
tap_done
