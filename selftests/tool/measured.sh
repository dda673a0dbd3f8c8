#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# A card with no counter block is judged from a benchmark's figures, and never simply passes.

# shellcheck source=selftests/tool/lib.sh
. selftests/tool/lib.sh

BENCHMARKS=$PWD/selftests/inspect/benchmarks

# card RATE [LINE]...: the least contract, with more lines for [target].
card() {
	printf '[design]\nlink = gen3 x4\n[target]\nrate = %s\n' "$1" >"$tmp/c.ini"
	shift
	printf '%s\n' "$@" >>"$tmp/c.ini"
}

# figures STATUS RATE...: judges a column of those rates, in GB/s.
figures() {
	status=$1
	shift
	printf '%s GB/s\n' "$@" >"$tmp/rates"
	again "$status"
}

# again STATUS [OPTION]...
again() {
	status=$1
	shift
	exits "$status" "$GATE" check "$tmp/c.ini" --measured "$tmp/rates" --json "$@"
}

# slot WIDTH: a card that can do gen3 x4, and has trained to that width.
slot() {
	cat >"$tmp/lspci" <<-EOF
		01:00.0 Non-Volatile memory controller: A drive
		Capabilities: [70] Express (v2) Endpoint, MSI 00
		DevCtl: CorrErr+ NonFatalErr+ FatalErr+ UnsupReq+
		RlxdOrd+ ExtTag+ PhantFunc- AuxPwr- NoSnoop+
		MaxPayload 256 bytes, MaxReadReq 512 bytes
		LnkCap: Port #0, Speed 8GT/s, Width x4, ASPM L1
		LnkSta: Speed 8GT/s, Width x$1
	EOF
}

# The mean is 3.1 and the deviation 0.1, and t is 4.303 at 2 degrees of freedom.
the_best_verdict_is_conditional() {
	card '2.5 GB/s'
	figures 1 3.0 3.1 3.2
	holds '.findings == ["missing_evidence"] and .targets[0].met and .limit == null'
	near '.rate_ci95_bytes_per_s[0]' 2.8516e9 0.0001
	holds '[.questions[] | select(.source != "missing") | .number] == [9, 23, 24]'
	holds '.occupancy_mean == null and .usable_tags == null and .device.address == null'
	waive missing_evidence '2 GB/s'
	again 3
	figures 1 1.5 1.6 1.7
}

the_interval_decides() {
	card '3 GB/s'
	waive missing_evidence '1 GB/s'
	figures 1 3.0 3.1 3.2
	finds inconclusive
	figures 1 3.5
	says 'one figure has no interval'
	figures 1 2.0 2.1 2.2
	holds '.findings[0] == "target_missed" and .limit == "unexplained"'
	holds 'all(.causes[]; .status != "ruled_out")'
}

a_full_link_is_the_limit() {
	card '3 GB/s'
	slot 2
	figures 1 1.70 1.71 1.72
	again 1 --lspci "$tmp/lspci"
	holds '.limit == "link" and .device.width == 2 and (.suspects | length) > 0'
	says 'where gen3 x4 is declared'
	waive missing_evidence '1 GB/s'
	waive link '1 GB/s'
	again 3 --lspci "$tmp/lspci"
	slot 4
	again 1 --lspci "$tmp/lspci"
	holds '.limit == "unexplained" and .suspects[0].id == "not_the_link"'
}

an_impossible_rate_is_invalid() {
	card '1 GB/s'
	waive missing_evidence '1 GB/s'
	figures 1 9.0 9.1
	holds '.findings[0] == "invalid_evidence" and .targets[0].met == null'
	figures 1 6.0 6.1
	again 3 --direction both
	figures 3 3.0 3.1
	slot 2
	again 1 --lspci "$tmp/lspci"
	finds invalid_evidence
}

other_targets() {
	card '1 GB/s' 'transfer_rate = 700 kIOPS' 'read_rate = 4 GB/s'
	sed -i 's/x4/x8/' "$tmp/c.ini"
	printf '[workload]\ntransfer_sizes = 4 KiB\nread_share = 100%%\n' >>"$tmp/c.ini"
	figures 1 3.0 3.01 3.02
	holds '[.targets[] | [.figure, .met]] ==
		[["rate", true], ["read_rate", false], ["transfer_rate", true]]'
	card '1 GB/s' 'loss = 0%' 'latency = 2 us'
	again 1
	holds '[.targets[].met] == [true, null, null]'
}

files_add_up() {
	card '1 GB/s'
	figures 1 3.0 3.1
	echo '3.2 GB/s' >"$tmp/more"
	again 1 --measured "$tmp/more" 3.3GB/s
	holds '.measured.rates_bytes_per_s == [3.0e9, 3.1e9, 3.2e9, 3.3e9]'
	again 2 --measured "$tmp/../${tmp##*/}/rates"
	says 'given twice'
	again 2 --html "$tmp/rates"
	says 'named twice'
}

the_contract_chooses_the_figure() {
	card '1 MB/s' '[workload]' 'read_share = 0%'
	cp "$BENCHMARKS/fio-mixed.json" "$tmp/rates"
	again 1
	holds '.measured.tool == "fio" and .measured.direction == "write"'
	again 2 --direction read
	says "differs from the contract's read_share"
	echo 'transfer_sizes = 100 B' >>"$tmp/c.ini"
	again 1
	finds wrong_workload
}

every_report_is_written() {
	card '2.5 GB/s'
	waive missing_evidence '2 GB/s'
	figures 3 3.0 3.1 3.2
	exits 3 "$GATE" check "$tmp/c.ini" --measured "$tmp/rates" --full --html "$tmp/r.html" \
		--markdown "$tmp/r.md" --junit "$tmp/r.xml"
	for report in out r.html r.md r.xml; do
		grep -q 'CONDITIONAL PASS' "$tmp/$report"
		grep -q '3.1 GB/s' "$tmp/$report"
	done
	exits 1 grep -wi nan "$tmp/r.html" "$tmp/r.md" "$tmp/r.xml"
}

init_prints_such_a_contract() {
	slot 4
	"$GATE" init --no-block --lspci "$tmp/lspci" >"$tmp/c.ini"
	grep -x 'link = gen3 x4' "$tmp/c.ini"
	sed -i '/^;\[waiver/,$s/^;//; s/owner =/& me/; s/YYYY-MM-DD/2099-01-01/' "$tmp/c.ini"
	figures 3 3.2 3.21
	exits 2 "$GATE" check "$tmp/c.ini" --evidence /dev/null
	says 'lacks basis'
}

what_it_cannot_take_is_refused() {
	card '1 GB/s' 'transfer_rate = 1 M/s'
	figures 2 3.0
	says transfer_sizes
	card '1 GB/s'
	again 2 --baseline "$tmp/rates"
	says 'takes no recording'
	sed -i /link/d "$tmp/c.ini"
	again 2
	says 'lacks link'
}

check 'the best verdict is a conditional pass' the_best_verdict_is_conditional
check 'the interval decides' the_interval_decides
check 'a full link is the limit' a_full_link_is_the_limit
check 'an impossible rate is invalid' an_impossible_rate_is_invalid
check 'the other targets' other_targets
check 'files add up, each once' files_add_up
check 'the contract chooses the figure' the_contract_chooses_the_figure
check 'every report is written' every_report_is_written
check 'init prints such a contract' init_prints_such_a_contract
check 'what it cannot take is refused' what_it_cannot_take_is_refused
tap_done
