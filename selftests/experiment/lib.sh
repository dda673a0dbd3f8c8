# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=sh
#
# What these tests share. Each works in $tmp, with the sanitized tool and refdev on the path.

. selftests/lib/tap.sh

top=$PWD
PATH=$top/build/sanitized:$top/build:$PATH
cd "$tmp" || exit 1

# capped COMMAND...: the plain tool under 256 MiB, in which the sanitized one cannot start.
capped() {
	prlimit --as=$((256 << 20)) --cpu=20 "$top/build/pcie-gate" "$@"
}

# with_perf NAME COMMAND...: as check, where perf may count.
with_perf() {
	if perf stat -e task-clock true >/dev/null 2>&1; then
		check "$@"
	else
		skip "$1" "perf may not count here"
	fi
}

# fresh: moves to an empty folder.
fresh() {
	cd "$(mktemp -d "$tmp/case.XXXXXX")" || return
}

# fake_perf: puts a stand-in for perf on the path. It counts 1000 of each event, or what the
# command "work EVENT=COUNT..." says, so that outcomes do not hang on a quiet machine.
fake_perf() {
	mkdir bin
	cat >bin/perf <<'END'
#!/bin/sh
output=$3
events=$(echo "$5" | tr , ' ')
shift 6
: >counts
"$@"
{
	echo " Performance counter stats for 'it':"
	for event in $events; do
		count=$(sed -n "s/^$event=//p" counts)
		echo "   ${count:-1000}      $event${PERF_MODIFIER-}"
	done
	echo "   1.000000000 seconds time elapsed"
} >"$output"
END
	cat >bin/work <<'END'
#!/bin/sh
printf '%s\n' "$@" >counts
END
	chmod +x bin/*
	PATH=$PWD/bin:$PATH
}

# plan CONTROL TREATMENT [MORE]: writes plan.ini, which predicts 20% fewer cycles through fewer
# cache misses, with the same instructions. MORE goes at the end of [experiment].
plan() {
	cat >plan.ini <<END
[control]
command = $1
[treatment]
command = $2
[outcome]
metric = cycles
change = -20%
[mediators]
down = cache-misses
[negative control]
metric = instructions
[experiment]
hypothesis = misses cost cycles
preserves = the result
blocks = 3
warmup = 0
seed = 7
${3-}
END
}
