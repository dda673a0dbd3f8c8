#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# usage: live.sh KERNEL
#
# Recording through the driver, and every way for a recording to go wrong.

if [ -z "${DEVICE-}" ]; then
	exec selftests/vm --kernel "$1" --set tags=128 -- "$0"
fi

GATE=pcie-gate
# shellcheck source=selftests/tool/lib.sh
. selftests/tool/lib.sh

probe='refload --set depth=1 --cycles 1200000'
chmod 777 "$tmp"
contract

fresh() {
	rm -f "$tmp/e.jsonl"
}

summary_works_for_anyone() {
	refload --start
	exits 0 pcie-gate --json
	holds ".devices[0] | .address == \"$DEVICE\" and .simulated and .usable_tags == 128"
	holds '.devices[0].reading.status == "ok" and .devices[0].speed_gts == 16'
	exits 0 as-user pcie-gate
	refload --stop
	says 'simulated'
	says '128 usable'
	says 'no permission'
}

member_records_and_checks() {
	fresh
	exits 0 as-member pcie-gate record -o "$tmp/e.jsonl" --contract "$tmp/c.ini" \
		--probe "$probe" -- refload --cycles 3000000
	exits 0 as-member pcie-gate check "$tmp/c.ini" --evidence "$tmp/e.jsonl" --json
	near .rate_bytes_per_s 29.22e9 0.02
	holds ".required_tags == 63 and .run.kernel == \"$(uname -r)\""
	holds "$(head -n 1 "$tmp/e.jsonl" | jq .contract_sha256) == .contract_sha256"
	holds '.run.command == "refload --cycles 3000000"'
	tail -n 1 "$tmp/e.jsonl" | grep '"workload":"exited"'
}

live_and_saved_results_agree() {
	fresh
	exits 0 as-member pcie-gate check "$tmp/c.ini" -o "$tmp/e.jsonl" --json --probe "$probe" \
		-- sh -c 'echo chatter; refload --cycles 3000000'
	grep chatter "$tmp/err"
	mv "$tmp/out" "$tmp/live.json"
	judge 0 --json
	cmp "$tmp/out" "$tmp/live.json"
}

others_are_told_how_to_get_access() {
	exits 2 as-user pcie-gate record -o "$tmp/new" --duration 1s
	says 'usermod -aG perf_evidence'
	[ ! -e "$tmp/new" ]
}

nothing_is_overwritten_or_left_behind() {
	echo precious >"$tmp/e.jsonl"
	exits 2 pcie-gate record -o "$tmp/e.jsonl" -- true
	says 'never overwritten'
	exits 2 pcie-gate check "$tmp/c.ini" -o "$tmp/e.jsonl" -- true
	exits 2 pcie-gate sweep --loads 1,2 -o "$tmp/e.jsonl" -- echo '{load}'
	[ "$(cat "$tmp/e.jsonl")" = precious ]
	exits 2 pcie-gate record -o "$tmp/new" -- no-such-program
	says 'no such program'
	exits 2 pcie-gate record -o "$tmp/new" --contract /dev/null -- true
	[ ! -e "$tmp/new" ]
}

# void TEXT COMMAND...: the workload ends in a FAIL that names TEXT.
void() {
	text=$1
	shift
	exits 1 pcie-gate check "$tmp/c.ini" --json "$@"
	finds invalid_evidence
	says "$text"
}

duration_stops_the_workload() {
	fresh
	exits 0 pcie-gate record -o "$tmp/e.jsonl" --duration 1s --json -- sleep 100000
	holds '.problem == null and .snapshots >= 2'
	tail -n 1 "$tmp/e.jsonl" | grep '"workload":"stopped"'
}

interrupted_recording_opens() {
	fresh
	exits 2 pcie-gate record -o "$tmp/e.jsonl" -- sh -c "refload --cycles 2000000
		flock $tmp/lock sh -c \"kill -INT \$PPID; sleep 100000\"; true"
	# The lock is free only if the workload's own children have gone too.
	flock -n "$tmp/lock" true
	judge 1 --json
	says 'interrupted by SIGINT'
	near .rate_bytes_per_s 29.22e9 0.02
}

full_disk_keeps_the_recording() {
	mkdir "$tmp/small"
	mount -t tmpfs -o size=32k none "$tmp/small"
	exits 2 pcie-gate record -o "$tmp/small/e" -- sleep 1000
	says 'No space'
	cp "$tmp/small/e" "$tmp/e.jsonl"
	umount "$tmp/small"
	judge 1 --json
	says 'cut short'
	holds '.run.snapshots > 5'
}

throttled_end_does_not_pass_on_its_mean() {
	exits 1 pcie-gate check "$tmp/c.ini" --json --probe "$probe" -- refload --cycles 3000000 \
		--set slow=sink --set slow_at_ns=8000000 --set slow_gb_s=4
	holds '.findings == ["not_steady"] and .rate_bytes_per_s > 16e9 and .limit == "device_sink"'
}

hung_workload_fails() {
	exits 1 pcie-gate check "$tmp/c.ini" --json --duration 4s --probe "$probe" -- \
		refload --cycles 3000000 --set slow=completer --set slow_at_ns=200000
	refload --stop
	holds '.findings[0] == "target_missed" and .limit == "completer"'
}

batches_do_not_blame_the_host() {
	exits 1 pcie-gate check "$tmp/c.ini" --json --probe "$probe" -- refload --cycles 3000000 \
		--set batch=128 --set think_ns=2000
	holds '.findings == ["target_missed"] and .limit == "work_supply"'
	holds '.limits | contains(["completer"]) | not'
}

sweep_is_gradual() {
	exits 0 pcie-gate sweep --loads 8,32,512 -o "$tmp/sweep" --probe "$probe" \
		-- refload --set 'depth={load}' --cycles 2000000
	exits 0 pcie-gate check "$tmp/c.ini" --sweep "$tmp/sweep" --json
	holds '.sweep | .manner == "gradual" and .saturates_first == "link" and .at_load == "512"'
}

load_stays_one_argument() {
	odd="a b; \$(false) \"c\" {load} *"
	exits 0 pcie-gate sweep --loads "$odd, -x" -o "$tmp/odd" -- printf '[%s]\n' '{load}'
	says "[$odd]"
	says '[-x]'
}

unbinding_ends_the_recording() {
	void 'is gone' -- sh -c "echo $DEVICE >/sys/bus/pci/drivers/perf_evidence/unbind; sleep 1000"
	exits 2 pcie-gate
	says new_id
}

check 'the summary works for anyone' summary_works_for_anyone
check 'a member of the group records and checks' member_records_and_checks
check 'live and saved results agree' live_and_saved_results_agree
check 'others are told how to get access' others_are_told_how_to_get_access
check 'nothing is overwritten or left behind' nothing_is_overwritten_or_left_behind
check 'a workload that fails' void 'workload exited with status 7' \
	-- sh -c 'refload --cycles 1000000; exit 7'
check 'a probe that fails' void 'probe exited with status 1' --probe false -- true
check 'a change of MRRS' void 'Max Read Request Size changed' \
	-- setpci -s "$DEVICE" CAP_EXP+8.w=3000:7000
check 'the duration stops the workload' duration_stops_the_workload
check 'an interrupted recording opens' interrupted_recording_opens
check 'a full disk keeps the recording' full_disk_keeps_the_recording
check 'a throttled end does not pass on its mean' throttled_end_does_not_pass_on_its_mean
check 'a workload that hangs under --duration fails' hung_workload_fails
check 'batches do not blame the host' batches_do_not_blame_the_host
check 'a sweep' sweep_is_gradual
check 'a load stays one argument' load_stays_one_argument
check 'a reset in the middle' void 'was reset' -- sh -c "refload --cycles 1000000 &&
	echo 1 >/sys/bus/pci/devices/$DEVICE/reset && refload --cycles 1000000"
check 'unbinding ends the recording' unbinding_ends_the_recording
tap_done
