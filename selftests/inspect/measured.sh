#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# inspect with a rate: solved reports, a rate on each side of every threshold, and bad input.

# shellcheck source=selftests/inspect/lib.sh
. selftests/inspect/lib.sh
# shellcheck source=selftests/lib/cases.sh
. selftests/lib/cases.sh

CASES=$PWD/selftests/inspect/cases
BENCHMARKS=$PWD/selftests/inspect/benchmarks

# causes 'ID...' FILE ADDR RATE [OPTION]...: exactly these, in this order.
causes() {
	want=$1 file=$2 address=$3 rate=$4
	shift 4
	inspect "$file" "$address" --measured "$rate" "$@"
	holds "[.causes[].id] | join(\" \") == \"$want\""
}

# card SETTINGS [PORT-SETTINGS]: a drive at 01:00.0 and its port, in $tmp/in.
card() {
	dump "00:01.0 root bus=01 ${2-}" "01:00.0 endpoint @b=01 @a=08 $1" >"$tmp/in"
}

# Gen4 x16 with an MPS of 256 B: 28.81 GB/s of writes, and 29.22 GB/s of reads.
full() {
	card "@78=30"
	causes not_the_link "$tmp/in" 01:00.0 24.4GB/s --direction write
	causes at_ceiling "$tmp/in" 01:00.0 24.6GB/s --direction write
	holds '.ceiling_bytes_per_s == 28807032967 and .measured_bytes_per_s == 24.6e9 and
		(.share_of_ceiling - 0.854 | fabs) < 0.001 and .above_ceiling == false'
	causes at_ceiling "$tmp/in" 01:00.0 20GB/s --direction write --transfer 64B
	says "use larger transfers"
}

# With 32-bit addresses, writes reach 29.22 GB/s.
above() {
	card "@78=30"
	causes at_ceiling "$tmp/in" 01:00.0 29.2GB/s --direction write
	causes not_the_link "$tmp/in" 01:00.0 29.3GB/s --direction write
	holds '.above_ceiling and (.summary | test("something else was measured"))'
	causes not_the_link "$MACHINE.hex" 02:00.0 20GB/s
	says "idled below its speed of gen4"
}

# Gen4 x4 carries 7.2 GB/s of writes, and gen3 x4 with an MPS of 128 B 3.32 GB/s.
slow_links() {
	card "link=4x4 can=4x8 @78=30" "link=4x4 can=4x16"
	causes not_the_link "$tmp/in" 01:00.0 4.6GB/s --direction write
	causes trained_down "$tmp/in" 01:00.0 4.8GB/s --direction write
	causes "trained_down at_ceiling" "$tmp/in" 01:00.0 6.8GB/s --direction write
	causes "upstream_link at_ceiling" "$MACHINE.hex" 20:00.0 3.1GB/s
	card "link=1x4 can=4x4 @78=30" "link=1x4 can=3x4"
	causes "trained_down at_ceiling" "$tmp/in" 01:00.0 0.85GB/s
}

tunnel() {
	causes not_the_link "$CASES/tunnel-full.txt" 04:00.0 1GB/s
	causes tunnel "$CASES/tunnel-full.txt" 04:00.0 2.4GB/s
	causes "tunnel at_ceiling" "$CASES/tunnel-full.txt" 04:00.0 3.29GB/s
	first '[.findings[].id] == ["mps_held"]'
	sed 's/Thunderbolt 4/Thunderbolt 5/' "$CASES/tunnel-full.txt" >"$tmp/in"
	causes "trained_down at_ceiling" "$tmp/in" 04:00.0 3.29GB/s
}

# Read requests take 24 B upstream for each 512 B, which leaves 95.7% of it to writes.
both_ways() {
	card "@78=30 @79=21"
	inspect "$tmp/in" --measured 50GB/s --direction both
	holds '(.ceiling_bytes_per_s / 56.779e9 - 1 | fabs) < 0.0001'
	# Of its 2.02 GB/s, 1.42 GB/s go one way, where gen1 x8 carries 1.83 GB/s.
	card "link=1x8 mps=128 supports=128" "link=1x8 mps=128"
	inspect "$tmp/in" --measured "$BENCHMARKS/fio-mixed.json"
	holds '.direction == "both" and .share_of_ceiling < 0.65'
	says "in its busier direction"
}

requests() {
	card "mrrs=128"
	causes "small_mrrs not_the_link relaxed_ordering_off" "$tmp/in" 01:00.0 8GB/s --direction read
	causes not_the_link "$tmp/in" 01:00.0 100MB/s --direction read
	causes "relaxed_ordering_off not_the_link" "$tmp/in" 01:00.0 8GB/s --direction write
	# 32 reads of 512 B fill gen3 x4 up to 4.5 us, but 32 of 64 B do not.
	card "link=3x4 ext=0" link=3x4
	causes not_the_link "$tmp/in" 01:00.0 1.9GB/s --direction read
	causes "extended_tags_off not_the_link" "$tmp/in" 01:00.0 1.9GB/s --direction read --transfer 64B
}

sleep_and_errors() {
	card "link=3x4 @80=02" link=3x4
	causes "aspm not_the_link" "$tmp/in" 01:00.0 0.5GB/s
	causes "not_the_link aspm" "$tmp/in" 01:00.0 1.5GB/s
	card "link=3x4 bytes=4096 @100=01 @102=01 @110=01" link=3x4
	causes "not_the_link link_errors" "$tmp/in" 01:00.0 0.5GB/s
	card "link=3x4 bytes=4096 @100=01 @102=01 @110=40" link=3x4
	causes "link_errors not_the_link" "$tmp/in" 01:00.0 0.5GB/s
	causes at_ceiling "$tmp/in" 01:00.0 3.4GB/s
}

peers() {
	causes "acs_redirect not_the_link" "$CASES/acs-peer-to-peer.txt" 13:00.0 1.5GB/s
	causes not_the_link "$CASES/acs-peer-to-peer.txt" 13:00.0 "$BENCHMARKS/fio.txt"
}

line_rates() {
	causes not_the_link "$CASES/aspm-receive.txt" 01:00.0 941Mb/s
	says "line rate"
	causes "not_the_link aspm" "$CASES/aspm-receive.txt" 01:00.0 94Mb/s
	causes "aspm not_the_link" "$CASES/aspm-receive.txt" 01:00.0 300Mb/s
}

unknowns() {
	causes "" "$PASTES/access-denied.txt" b3:00.0 1GB/s
	holds '.ceiling_bytes_per_s == null and .share_of_ceiling == null'
	causes "below_capability at_ceiling" "$CASES/lnksta-alone.txt" 01:00.0 3.2GB/s
	says "if its unknown MPS is 256 B"
	causes not_the_link "$MACHINE.hex" 00:02.0 1GB/s
}

coloured() {
	sed "s/^/$(printf '\033')[32m/" "$BENCHMARKS/dd-decimal-comma.txt" >"$tmp/in"
	inspect "$MACHINE.hex" 01:00.0 --measured "$tmp/in"
	holds '.measured_bytes_per_s == 3244937855'
}

leads() {
	exits 0 "$GATE" inspect --lspci "$CASES/aspm-receive.txt" --measured - <"$BENCHMARKS/dd-progress.txt"
	head -n 1 "$tmp/out" | grep '^51.32 MB/s is 23.7% of .* ASPM.*to confirm it, write 0'
}

page() {
	sed 's/Device 1234/a<1\&/' "$MACHINE.hex" >"$tmp/in"
	inspect "$tmp/in" 03:00.0 --measured 5GB/s --html "$tmp/page"
	holds '.measured_bytes_per_s == 5e9'
	exits 0 cat "$tmp/page"
	says "gen4 x4: 16 GT/s a lane, 7.88 GB/s"
	says "a&lt;1&amp;"
	lacks "a<1"
	[ "$(grep -o 'class="mean"' "$tmp/page" | wc -l)" -eq 4 ]
	exits 0 "$GATE" inspect --lspci "$tmp/in" 01:00.0 --html - \
		--measured "$BENCHMARKS/ib-write-all-sizes.txt"
	[ "$(grep -c '<title>measured' "$tmp/out")" -eq 23 ]
	exits 0 "$GATE" inspect --lspci "$tmp/in" 20:00.0 --html -
	says 'class="ceiling"'
	lacks measured
}

# refused TEXT ARGUMENT...
refused() {
	text=$1
	shift
	exits 2 "$GATE" inspect "$@"
	says "$text"
	[ ! -s "$tmp/out" ]
}

refusals() {
	card ""
	refused "no rate" --lspci "$tmp/in" --measured 3
	refused "no rate" --lspci "$tmp/in" --measured "3 gb/s"
	refused "missing.json" --lspci "$tmp/in" --measured missing.json
	refused "latency" --lspci "$tmp/in" --measured "$BENCHMARKS/ib-write-latency.txt"
	refused "read, write or both" --lspci "$tmp/in" --measured 3GB/s --direction up
	refused "give --measured" --lspci "$tmp/in" --transfer 64B
	refused "standard input" --lspci - --measured -
	refused "on this machine" 01:00.0 --lspci "$tmp/in" -- true
	refused "not both" 01:00.0 --measured 3GB/s -- true
	refused "just one endpoint" --lspci "$MACHINE.hex" --measured 3GB/s
	refused "being read" --lspci "$tmp/in" --html "$tmp/in"
	inspect "$tmp/in" -- 01:00.0
}

check "reports with no false alarm, and solved ones" cases_hold "$CASES"
check "a link is full from 85% of its ceiling" full
check "a rate above the ceiling is something else" above
check "a link below its capability leads from 65%" slow_links
check "a tunnel leads only near its own rate" tunnel
check "both directions share the way upstream" both_ways
check "small reads and few tags count only where they can explain the rate" requests
check "so do ASPM and latched errors" sleep_and_errors
check "ACS does not slow DMA to memory" peers
check "a network's line rate is no fault" line_rates
check "an unknown link is not cleared" unknowns
check "colours in a benchmark's output are dropped" coloured
check "one sentence leads" leads
check "the page draws each lane and each rate" page
check "bad input is refused with its cause" refusals
for folder in reports diagnoses benchmarks real-cards; do
	check_sample_cases $folder
done
tap_done
