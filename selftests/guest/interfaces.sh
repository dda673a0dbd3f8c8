#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# What sysfs, the character device and perf show must be what the engine did and what config
# space says now, to any user, and whoever else is reading.

# The checks are called by name.
# shellcheck disable=SC2317
. selftests/guest/guest.sh
boot '' --set tags=128
folder=/sys/bus/pci/devices/$DEVICE/perf_evidence

user_reads_every_file() {
	refload --start
	exits 0 as-user sh -c "cd $folder && cat *"
	refload --stop
	set -- "$folder"/*
	[ "$(grep -cE '^([0-9]+|0x[0-9a-f]+|unknown)$' "$tmp/out")" -eq $# ]
}

only_the_group_opens_the_device() {
	exits 0 as-member sh -c 'true </dev/perf_evidence0'
	exits 2 as-member sh -c 'true >/dev/perf_evidence0'
	exits 2 as-user sh -c 'true </dev/perf_evidence0'
}

example_rule_sets_the_target() {
	reads target_rate_mb_s unknown
	sed "s/0000:01:00.0/$DEVICE/" driver/udev/*-target.rules.example \
		>/run/udev/rules.d/61-target.rules
	udevadm control --reload
	echo "$DEVICE" >$driver/unbind
	echo "$DEVICE" >$driver/bind
	udevadm settle
	reads target_rate_mb_s 16000
}

usable_tags_follow_setpci() {
	reads usable_tags 128
	setpci -s "$DEVICE" CAP_EXP+8.w=0:100
	reads usable_tags 32
	setpci -s "$DEVICE" CAP_EXP+8.w=100:100
	reads usable_tags 128
}

sizing_waits_for_a_probe() {
	echo 1 >"$folder/clear"
	reads request_bytes_mean unknown
	refload --set depth=1 --cycles 200000
	reads request_bytes_mean 256
	reads observed_rtt_ns unknown
	reads undersized unknown
	refload --set depth=1 --cycles 100000
	reads observed_rtt_ns 1000
	reads required_tags 63
	reads undersized 0
}

sizing_follows_setpci() {
	reads required_tags_at_mps 63
	setpci -s "$DEVICE" CAP_EXP+8.w=0:e0
	reads negotiated_payload_bytes 128
	reads required_tags 63
	reads required_tags_at_mps 125
	reads undersized_at_mps 0
	echo 16385 >"$folder/target_rate_mb_s"
	reads required_tags_at_mps 129
	reads undersized_at_mps 1
	reads undersized 0
	setpci -s "$DEVICE" CAP_EXP+8.w=20:e0
}

# A descriptor holds a tag as well, so two tags carry 96 bytes: 16,000 / 48 is 333.3.
descriptors_count_for_tags_but_not_for_size() {
	echo 16000 >"$folder/target_rate_mb_s"
	echo 1 >"$folder/clear"
	refload --set depth=1 --set transfer=64 --set overhead_bytes=32 --cycles 600000
	reads request_bytes_mean 64
	reads observed_rtt_ns 1000
	reads required_tags 334
}

# The block counts the requests that are in flight at a clear, but has not kept their sizes.
request_size_is_right_after_rebinding_under_load() {
	refload --start
	echo "$DEVICE" >$driver/unbind
	echo "$DEVICE" >$driver/bind
	refload --stop
	reads request_bytes_mean 256
}

# documented PAGE PREFIX: the names that the page has under the prefix.
documented() {
	sed -n "s|^What:\s*$2\(..*\)|\1|p" Documentation/ABI/testing/"$1"* | sort
}

# matches_its_page PAGE PREFIX FOLDER
matches_its_page() {
	documented "$1" "$2" >"$tmp/documented"
	find "$3/" -type f -printf '%P\n' | sort | diff "$tmp/documented" -
}

every_file_is_documented() {
	matches_its_page sysfs-bus-pci '/sys/bus/pci/devices/<address>/perf_evidence/' "$folder"
	matches_its_page debugfs '/sys/kernel/debug/perf_evidence/<address>/' \
		"/sys/kernel/debug/perf_evidence/$DEVICE"
	matches_its_page sysfs-module /sys/module/perf_evidence/parameters/ \
		/sys/module/perf_evidence/parameters
}

# An event that is named after a counter needs no entry of its own.
every_pmu_file_is_documented() {
	cd /sys/bus/event_source/devices/perf_evidence0
	for file in cpumask format/* events/*; do
		[ ! -e "$folder/${file#events/}" ] || file='events/<counter>'
		echo "$file"
	done | sort -u >"$tmp/found"
	cd -
	documented sysfs-bus-event '/sys/bus/event_source/devices/perf_evidence<N>/' |
		diff - "$tmp/found"
}

# A window is 65,536 cycles.
means_describe_the_latest_window() {
	refload --set depth=40 --start
	echo 1 >"$folder/clear"
	until read -r cycles <"$folder/cycles" && [ "$cycles" -gt 200000 ]; do :; done
	reads occupancy_mean 40
	reads window_mean_previous 40
	reads occupancy_max 40
	reads steady 1
	refload --stop
	read -r issued <"$folder/requests_issued"
	reads requests_retired "$issued"
}

perf_stat_counts_what_the_engine_moved() {
	exits 0 perf stat -a -x, -e perf_evidence0/bytes_retired/,task-clock \
		-e '{perf_evidence0/requests_issued/,perf_evidence0/discontinuities/}' \
		-- refload --cycles 200000
	grep "^$(engine_count bytes),,perf_evidence0/bytes_retired/" "$tmp/err"
	grep "^$(engine_count requests),,perf_evidence0/requests_issued/" "$tmp/err"
	grep '^0,,perf_evidence0/discontinuities/' "$tmp/err"
	grep '^[0-9.]*,msec,task-clock' "$tmp/err"
}

# perf may not print the interval in which its command ends, so that one is kept idle.
perf_stat_intervals_add_up() {
	exits 0 perf stat -a -x, -I 100 -e perf_evidence0/bytes_retired/ -- \
		sh -c 'refload --cycles 1000000 && sleep 2'
	cat "$tmp/err"
	total=0 intervals=0
	while IFS=, read -r _ count _; do
		case $count in
		[1-9]*) total=$((total + count)) intervals=$((intervals + 1)) ;;
		esac
	done <"$tmp/err"
	[ "$intervals" -gt 1 ]
	[ "$total" -eq "$(engine_count bytes)" ]
}

check "an ordinary user can cat every sysfs file" user_reads_every_file
check "the udev rule lets the group read, and nobody else" only_the_group_opens_the_device
check "the example udev rule sets the target" example_rule_sets_the_target
check "usable_tags follows setpci" usable_tags_follow_setpci
check "sizing is unknown until 1,000 unloaded samples" sizing_waits_for_a_probe
check "sizing at MPS follows setpci" sizing_follows_setpci
check "descriptors count for tags but not for the size" descriptors_count_for_tags_but_not_for_size
check "the size is right after rebinding under load" request_size_is_right_after_rebinding_under_load
check "every file has an ABI entry, and every entry a file" every_file_is_documented
check "so has every file of the PMU" every_pmu_file_is_documented
check "means describe the latest window" means_describe_the_latest_window
check "perf stat counts what the engine moved" perf_stat_counts_what_the_engine_moved
check "perf stat -I adds up to it" perf_stat_intervals_add_up
harness load_test
harness fault_test -t unbinding_with_files_open
tap_done
