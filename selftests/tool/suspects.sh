#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# A verdict that blames the host lists the suspects among the host's recorded facts.

# shellcheck source=selftests/tool/lib.sh
. selftests/tool/lib.sh

contract
troubled='{iommu: "strict", nodes: [0, 1], device_nodes: [1], cpu_nodes: [0], memory_nodes: [0],
	aspm: false, relaxed_ordering: true, root_forbids_relaxed_ordering: false,
	acs_redirect: null, link_errors: 7, link_error_kinds: ["BadTLP"],
	link_errors_at: "0000:00:01.0"}'

# on_host FACTS SETTING...
on_host() {
	facts=$1
	shift
	record --snapshots=12 "$@"
	rewrite ".[:-1] + [{type: \"host\"} + $facts] + .[-1:]"
}

# listed LIMIT SETTING
listed() {
	on_host "$troubled" "$2"
	judge 1 --json
	holds ".limit == \"$1\" and .host == $troubled"
	holds '[.suspects[].id] == ["link_errors", "numa_remote", "iommu"]'
	judge 1
	says 'numactl -N 1 -m 1'
}

not_for_another_limit() {
	on_host "$troubled" sink_gb_s=8
	judge 1 --json
	holds '.limit == "device_sink" and .suspects == [] and .host.iommu == "strict"'
}

a_sound_host_has_none() {
	on_host "$troubled + {iommu: \"identity\", cpu_nodes: [1], memory_nodes: [1], link_errors: 0}" \
		rtt_ns=1500
	judge 1 --json
	holds '.limit == "round_trip" and .suspects == []'
}

odd_values_are_unknown() {
	on_host '{iommu: "new", nodes: [64], device_nodes: 1, cpu_nodes: [-1], aspm: "yes",
		link_errors: 3, link_error_kinds: [1], link_errors_at: "<b>"}' rtt_ns=1500
	judge 1 --json
	holds '.suspects == [] and .limit == "round_trip" and all(.host[]; . == [] or not)'
}

the_path_shows_power_saving() {
	record --snapshots=12 aspm=l1 completer_gb_s=8
	judge 1 --json
	holds '.host == null and [.suspects[].id] == ["aspm"]'
}

check 'a slow host lists its suspects' listed completer completer_gb_s=8
check 'so does a long round trip' listed round_trip rtt_ns=1500
check 'no other limit does' not_for_another_limit
check 'a sound host has none' a_sound_host_has_none
check 'odd values are unknown' odd_values_are_unknown
check 'with no host record, the path still shows power saving' the_path_shows_power_saving
tap_done
