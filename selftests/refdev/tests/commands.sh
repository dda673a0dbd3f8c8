#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Other tests trust what refdev records and how it runs QEMU, so both are checked here.
# shellcheck disable=SC2016

. selftests/lib/tap.sh

# recorded FILTER ARGUMENT...: FILTER holds of a recording. It sees the records as
# an array, $probe and $run as the snapshots of each phase, and rise(COUNTER).
recorded() {
	filter=$1
	shift
	build/refdev "$@" --record - >"$tmp/lines"
	jq -s . "$tmp/lines" >"$tmp/out"
	holds 'def snapshots: map(select(.type == "snapshot"));
		(map(.name) | index("run")) as $at |
		(.[:$at] | snapshots) as $probe | (.[$at:] | snapshots) as $run |
		def rise(name): $run[-1].counters[name] - $run[0].counters[name];
		def steps(name): [range(1; $run | length) as $i |
			$run[$i].counters[name] - $run[$i - 1].counters[name]];
		'"$filter"
}

probes_then_runs() {
	recorded '.[0].simulated and .[-1].type == "end" and ($run | length) == 33 and
		($probe | map(.counters.rtt_unloaded_count) | .[1] - .[0] >= 1000) and
		(steps("cycles") | unique | length == 1) and
		(steps("requests_retired") | min >= 1400) and
		rise("bytes_retired") / rise("cycles") == 65.536 and
		$run[-1].time_ns - $run[0].time_ns == 4 * rise("cycles")'
}

skips_the_probe() {
	recorded '$probe == []' --no-probe
	recorded '$probe == [] and rise("writes_issued") > 32000' --set read_share=0
}

takes_a_length_and_a_load() {
	recorded 'steps("cycles") == [5000, 5000] and .[0].load == "8 GB/s"' \
		--cycles 10000 --snapshots 2 --load '8 GB/s'
}

repeats_with_its_seed() {
	for name in a b; do
		build/refdev --set jitter=10 --set seed=5 --record "$tmp/$name"
	done
	build/refdev --set jitter=10 --set seed=6 --record "$tmp/c"
	cmp "$tmp/a" "$tmp/b"
	exits 1 cmp "$tmp/a" "$tmp/c"
}

never_overwrites() {
	echo precious >"$tmp/old"
	exits 2 build/refdev --record "$tmp/old"
	says "never overwritten"
	[ "$(cat "$tmp/old")" = precious ]
}

leaves_out_absent_counters() {
	recorded '$run[0].counters | has("rtt_sum") and (has("completions") | not)' --set taps=basic
	build/refdev --set taps=tag_ids --record - | cmp - "$tmp/lines"
	recorded '$run[0].counters | has("read_busy") and (has("rtt_sum") | not)' --set taps=basic_only
}

drives_the_port_and_engine_taps() {
	recorded 'rise("completion_cycles") == rise("cycles") and rise("engine_full") == 0' \
		--set port_bytes=32
	recorded 'rise("completion_cycles") < rise("cycles") / 100 and
		rise("engine_full") > 0.9 * rise("cycles")' --set engine_queue=8
}

# The run is 400 us, in windows of 100.
times_a_hang_and_an_exit_from_the_run() {
	set -- --cycles 100000 --snapshots 4
	recorded 'steps("requests_retired")[0] == 6400 and steps("requests_retired")[2:] == [0, 0] and
		$run[-1].counters.stuck_max > 60000 and .[-1].workload == "stopped"' \
		"$@" --set slow=completer --set slow_at_ns=150000
	recorded 'steps("requests_retired")[0] == 6400 and steps("requests_retired")[2:] == [0, 0] and
		$run[-1].counters.occupancy == 0 and .[-1].workload == "exited"' \
		"$@" --set exit_at_ns=150000
}

a_sleeping_link_slows_only_the_probe() {
	recorded '.[0].path[0].express.lnkctl == 2 and $probe[1].counters.rtt_max == 500 and
		$run[-1].counters.rtt_max < 300' --set aspm=l1 --set tags=128
}

hides_its_settings() {
	recorded '.[0].command == "refdev"' --set hidden_gb_s=9
}

shows_each_fault() {
	recorded 'rise("stall_overlap") > 0 and rise("stall_while_issuing") == 0' --set fault=overlap
	recorded 'rise("stall_while_issuing") > 0' --set fault=stall_issuing
	recorded 'rise("occupancy_over_pool") > 0' --set fault=over_pool
	recorded 'rise("completions_failed") > 0' --set fault=failed_completions
	recorded 'rise("requests_issued") == 0' --set fault=idle
	recorded 'steps("bytes_retired") | . == sort and .[-1] > 2.5 * .[0]' --set fault=ramp
	recorded '$run | map(.epoch) | .[16] == 0 and .[17] == 1 and .[-1] == 1' --set fault=reset
	recorded 'map(select(.type == "config")) | length == 1' --set fault=retrain
}

refuses_a_broken_block() {
	for pair in dead:'all ones' bad_magic:magic bad_version:version stuck:'never completed'; do
		exits 2 build/refdev --set "fault=${pair%:*}" --record -
		says "${pair#*:}"
	done
	says '"problem"'
}

refuses_bad_settings() {
	for setting in tags=0 tags=1025 tags=1.5 tags= tags=-1 mps=300 link=gen7x16 link=gen4x3 \
		rtt_ns=1us rtt_ns=nan jitter=91 transfer=64:20,256:70 transfer=64,128 transfer=64: \
		'transfer=64:100,' sink_gb_s=0 nph=0 fault=what slow=host alignment=3 batch=0; do
		exits 2 build/refdev --set "$setting" --check
		says "bad value in $setting; use "
	done
	exits 2 build/refdev --set tag=64 --check
	says "unknown key"
	exits 2 build/refdev --set tags --check
	says KEY=VALUE
	exits 2 build/refdev --set replay=50 --set link_overhead=50 --check
	for pair in think_ns=5:'closed loop' sink_pause_ns=10000:sink_period_ns \
		core_pause_ns=20000:core_period_ns slow_gb_s=4:slow=sink; do
		exits 2 build/refdev --set "${pair%:*}" --check
		says "${pair#*:}"
	done
	exits 2 build/refdev --set slow=sink --set slow_period_ns=1000 --check
	says 'never recovers'
	exits 2 build/refdev --set bar_offset=0x800 --check
	exits 0 build/refdev --set nph=unlimited --set transfer=64:20,256:80 --check
}

refuses_bad_command_lines() {
	exits 2 build/refdev
	exits 2 build/refdev --exec
	exits 2 build/refdev --check --record -
	exits 2 build/refdev tags=64 --check
	exits 2 build/refdev --cycles 100 --record -
	exits 2 build/refdev --serve 0
	says "socket pair"
	exits 0 build/refdev --help
	says completion_buffer
	exits 2 build/refload --set depth=1 --stop
	exits 2 build/refload --cycles 0
	exits 2 build/refload --start --stop
}

runs_a_command_on_its_socket() {
	exits 7 build/refdev --exec -- build/refdev --fd 4 --exec -- \
		sh -c 'test -S /dev/fd/3 && test -S /dev/fd/4 && exit 7'
	exits 137 build/refdev --exec -- sh -c 'kill -KILL $$'
	exits 127 build/refdev --exec -- "$tmp/absent"
}

# The pipe ends only when the command has gone too.
takes_its_command_along() {
	for signal in TERM KILL; do
		build/refdev --exec -- sh -c "kill -$signal \$PPID; exec sleep 200" | timeout 100 cat
	done
}

check "a recording is a probe and equal windows" probes_then_runs
check "the probe is left out on request, and for writes" skips_the_probe
check "--cycles, --snapshots and --load shape the recording" takes_a_length_and_a_load
check "the same seed gives the same file" repeats_with_its_seed
check "a file is never overwritten" never_overwrites
check "fewer taps leave the other counters out" leaves_out_absent_counters
check "the receive port and the engine's queue are tapped" drives_the_port_and_engine_taps
check "a hang and an exit are timed from the start of the run" times_a_hang_and_an_exit_from_the_run
check "a sleeping link slows the probe, and not a busy run" a_sleeping_link_slows_only_the_probe
check "the settings stay out of the evidence" hides_its_settings
check "each fault shows in the evidence" shows_each_fault
check "a block that does not answer is refused" refuses_a_broken_block
check "bad settings are refused, with the fix" refuses_bad_settings
check "bad command lines are refused" refuses_bad_command_lines
check "--exec hands over a socket and passes on the status" runs_a_command_on_its_socket
check "the command does not outlive refdev" takes_its_command_along
tap_done
