#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The NIC example on the live device, and a suite that is interrupted, changed and run again.
# shellcheck disable=SC2016

if [ -z "${DEVICE-}" ]; then
	exec selftests/vm --set link=gen3x8 --set tags=160 -- "$0"
fi

GATE=pcie-gate
# shellcheck source=selftests/suite/lib.sh
. selftests/suite/lib.sh

NIC=$PWD/Documentation/examples/nic
chmod 777 "$tmp"
cd "$tmp" || exit

the_nic_passes() {
	exits 0 as-member pcie-gate check --suite "$NIC/nic.ini" -o old --strict --json \
		--html old/report.html
	holds '(.points | length) == 9 and .recordings == "old"'
	says 'point 9 of 9: recording both-1500'
	mv out live.json
	exits 0 pcie-gate check --suite "$NIC/nic.ini" --evidence old --strict --json
	cmp out live.json
}

# With 2.5 us, 160 tags carry 64 M requests a second: 32 M packets and their descriptors, where
# 36 M were promised. Larger packets need a quarter of that or less, and writes need no tags.
only_small_reads_fail() {
	holds '.verdict == "fail" and (.points | length) == 9'
	holds '[.points[] | select(.verdict != "pass").name] == ["read-64", "both-64"]'
	holds 'all(.points[] | select(.verdict == "fail"); .limit == "round_trip" and
		any(.findings[]; . == "target_missed") and any(.findings[]; . == "regressed") and
		(.baseline.change_percent + 14 | fabs) < 1.5)'
	holds 'all(.points[]; .baseline.moved ==
		if .name | startswith("write") then [] else ["round_trip"] end)'
}

a_longer_round_trip() {
	mkdir far
	printf '#!/bin/sh\n[ $1 = --stop ] || set -- "$@" --set rtt_ns=2500\nexec %s "$@"\n' \
		"$(command -v refload)" >far/refload
	chmod +x far/refload
	exits 1 env PATH="$tmp/far:$PATH" pcie-gate check --suite "$NIC/nic.ini" --baseline old --json
	only_small_reads_fail
}

# Three points. Each notes that it ran, and the second sends the signal in the file "stop".
# They make no traffic, so a suite that reaches its end fails.
mkdir lab
cp "$NIC/write-64.ini" lab/c.ini
cat >lab/load <<'END'
#!/bin/sh
echo "$1" >>ran
if [ "$1" = b ] && [ -e stop ]; then
	signal=$(cat stop)
	rm stop
	kill "-$signal" $PPID
	exec sleep 5
fi
END
chmod +x lab/load
for name in a b c; do
	point $name "command = ./load $name"
done >lab/s.ini

# runs STATUS POINTS [OPTION]...: the suite runs just those points.
runs() {
	status=$1 wanted=$2
	shift 2
	: >lab/ran
	exits "$status" pcie-gate check --suite lab/s.ini "$@"
	[ "$(xargs <lab/ran)" = "$wanted" ] || ! cat lab/ran
}

it_resumes() {
	echo INT >lab/stop
	runs 2 'a b'
	says 'the same command resumes'
	sha256sum s.results/1/a.jsonl s.results/1/b.jsonl.partial-1 >sums
	echo KILL >lab/stop
	runs 137 b
	runs 1 'b c'
	says 'an earlier run recorded 1 of its points'
	sha256sum -c sums
}

a_finished_run_is_never_reused() {
	runs 1 'a b c' --json
	holds '.recordings == "s.results/2" and .notes == []'
	runs 2 '' -o s.results/1
	says 'holds a finished run'
	sha256sum -c sums
}

a_changed_suite_starts_again() {
	echo TERM >lab/stop
	runs 2 'a b'
	sed -i 's/36 Mpps/35 Mpps/' lab/c.ini
	runs 2 '' -o s.results/3
	says 'another command, contract or build'
	runs 1 'a b c' --json
	holds '.recordings == "s.results/4"'
}

nothing_runs_in_vain() {
	runs 2 '' -o new --html new/c.jsonl
	says 'named twice'
	runs 2 '' -o new --html lab/c.ini
	exits 2 flock new pcie-gate check --suite lab/s.ini -o new
	says 'another suite is recording'
	point d command=./load probe=./no-such-program >>lab/s.ini
	runs 2 ''
	says '[point d]: cannot run "./no-such-program"'
}

a_failed_workload_stops_nothing() {
	{
		point broken command=false
		point a 'command = "./load a"'
	} >lab/s.ini
	runs 1 a --json
	holds '[.points[].finding_details[0].text | test("exited with status 1")] == [true, false]'
}

check 'the NIC example passes, live and from its recordings' the_nic_passes
check 'with a longer round trip, only its small reads fail' a_longer_round_trip
check 'an interrupted suite keeps its recordings, and resumes' it_resumes
check 'a finished run is never reused' a_finished_run_is_never_reused
check 'a changed suite starts again' a_changed_suite_starts_again
check 'nothing runs in vain' nothing_runs_in_vain
check 'the suite goes on after a workload that fails' a_failed_workload_stops_nothing
tap_done
