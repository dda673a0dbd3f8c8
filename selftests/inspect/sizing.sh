#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# size and init take their terms from a device, and check names the hop behind a limit.

# shellcheck source=selftests/inspect/lib.sh
. selftests/inspect/lib.sh

# size_at ADDR OPTION...
size_at() {
	exits 0 "$GATE" size --json --rate 16GB/s --rtt 1us --lspci "$MACHINE.hex" --device "$@"
}

takes_terms() {
	size_at 01:00.0
	holds '[.request_bytes, .required_tags, .required_tags_at_mps, .usable_tags] == [512, 32, 63, 256]'
	holds '.undersized == false and .link_too_slow == false and (.sensitivity | length) == 6'
	size_at 40:00.0
	holds '[.required_tags, .usable_tags, .undersized] == [125, 32, true]'
	size_at 20:00.0
	holds '.link_too_slow and .link_ceiling_bytes_per_s == 3406237006'
	size_at 00:02.0
	holds '.required_tags == 32 and .link_too_slow == null'
}

caps_terms() {
	size_at 01:00.0 --request-limit mps --tags 64
	holds '[.required_tags, .usable_tags, .request_set_by] == [63, 64, "mps"]'
	size_at 01:00.0 --payload 64B --tags 1000
	holds '[.required_tags, .usable_tags, .request_set_by] == [250, 256, "transfer"]'
	size_at 01:00.0 --payload 1MiB
	holds '.request_bytes == 512'
}

# 32 tags carry 3.74 GB/s by the arithmetic, where a real card reached 4 GB/s.
close_calls() {
	for case in 4GB/s:true 3.5GB/s:true 4.2GB/s:false 3.3GB/s:false; do
		exits 0 "$GATE" size --json --rate "${case%:*}" --rtt 547ns --payload 64B --tags 32
		holds ".close_call == ${case#*:}"
	done
	exits 0 "$GATE" size --rate 4GB/s --rtt 547ns --payload 64B --tags 32
	says "by up to 9%"
	exits 0 "$GATE" size --json --rate 4GB/s --rtt 547ns --payload 64B
	holds '.close_call == null'
}

unknown_terms() {
	exits 2 "$GATE" size --rate 1GB/s --rtt 1us --lspci "$PASTES/access-denied.txt"
	says "MRRS of 0000:b3:00.0 is unknown"
	says "as root"
	exits 0 "$GATE" size --json --rate 16GB/s --rtt 1us --lspci "$PASTES/xdma-double-spaced.txt"
	holds '.usable_tags == null and .undersized == false and .link_too_slow == null'
	exits 0 "$GATE" size --json --rate 16GB/s --rtt 9us --lspci "$PASTES/xdma-double-spaced.txt"
	holds '.required_tags == 282 and .undersized == null'
	exits 2 "$GATE" size --rate 1GB/s --rtt 1us --lspci "$MACHINE.hex"
	says "choose with --device"
}

last_reading() {
	exits 0 "$GATE" size --rate 16GB/s --rtt 1us --lspci "$PASTES/rk3588-before-after-flowed.txt"
	says "this is for the last"
	says "63 tags, if the engine caps its reads at 256 B"
	says "half the size"
}

# starts ADDR LINE...: the contract has those lines, and check takes it.
starts() {
	exits 0 "$GATE" init --lspci "$MACHINE.hex" --device "$1"
	shift
	for line; do
		grep -x "$line" "$tmp/out"
	done
	mv "$tmp/out" "$tmp/c.ini"
	exits 1 "$GATE" check "$tmp/c.ini" --evidence "$tmp/plain.jsonl"
}

leaves_open() {
	exits 0 "$GATE" init --lspci "$PASTES/lnksta-only-backticks.txt"
	grep -x ';payload =' "$tmp/out"
	grep -x 'link = gen1 x4' "$tmp/out"
	mv "$tmp/out" "$tmp/c.ini"
	exits 2 "$GATE" check "$tmp/c.ini" --evidence "$tmp/plain.jsonl"
	says payload
}

names_link() {
	simulate link=gen3x8 >"$tmp/e.jsonl"
	exits 1 "$GATE" check "$FIXTURES/contract.ini" --evidence "$tmp/e.jsonl" --json
	# shellcheck disable=SC2016
	holds '.device.address as $device | .limit == "link" and (.causes[] | select(.id == "link")
		| .hop == $device and (.why | test("\($device), which trained down")))'
}

simulate >"$tmp/plain.jsonl"
check "size takes the request size, the tags and the link" takes_terms
check "the device caps what is given" caps_terms
check "a margin within 9% is a close call" close_calls
check "what is unknown is never enough" unknown_terms
check "of before and after, size takes after" last_reading
check "init fills in a device" starts 40:00.0 'payload = 128 B' 'tags = 32' 'link = gen4 x16'
check "init takes the tightest link" starts 20:00.0 'link = gen3 x4' 'rate = 2.7 GB/s'
check "init knows flit mode" starts 0002:01:00.0 'link = gen6 x16 flit'
check "init leaves open what is unknown" leaves_open
check "check names the device whose link trained down" names_link
tap_done
