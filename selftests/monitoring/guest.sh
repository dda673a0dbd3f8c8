#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The guest's half of watch.sh: puts the devices through their paces, and keeps in the
# current folder what watch said at each step. $1 is the systemd unit.

set -eu
METRICS=/run/textfile/pcie-gate.prom
sysfs=/sys/bus/pci/devices/$DEVICE
second=${DEVICES#* }

load() {
	refload --device "$DEVICE" "$@"
}

eventually() {
	for _ in $(seq 1500); do
		! "$@" || return 0
		sleep 0.2
	done
	echo "never came true: $*" >&2
	cat "$METRICS" >&2
	return 1
}

# keep NAME REGEX...: copies the metrics to NAME.prom, if they hold each line.
keep() {
	kept=$1.prom
	shift
	cat "$METRICS" >"$kept" 2>/dev/null || return
	for line; do
		grep -qE "^pcie_gate_$line\$" "$kept" || return
	done
}

# of METRIC [ADDRESS]: its name and label, as a regular expression.
of() {
	echo "$1.address=\"${2:-$DEVICE}\"."
}

has_rows() {
	[ "$(wc -l <"$1")" -ge "$2" ]
}

rows() {
	as-member pcie-gate watch --interval 200ms --count 3 >rows.txt 2>rows.err
	pcie-gate watch --device "$DEVICE" --interval 200ms --count 2 --csv -o rows.csv
	pcie-gate watch --device "$DEVICE" --interval 200ms --json >reset.json &
	eventually has_rows reset.json 2
	load --fault reset
	eventually grep -q '"reset"' reset.json
	eventually has_rows reset.json $(($(wc -l <reset.json) + 2))
	kill $!
}

one_offs() {
	pcie-gate watch --prometheus --device "$second" --interval 100ms --count 1 >only.prom
	as-user pcie-gate watch --prometheus --interval 100ms --count 2 >user.prom 2>user.err
}

# As the unit does, but more often.
service_start() {
	mkdir "${METRICS%/*}"
	eval "exec $(sed -n 's/--interval [^ ]*/--interval 500ms/; s/^ExecStart=//p' "$1")" \
		2>service.err &
	service=$!
}

# A reader that opened the file keeps the whole of that version.
replacement() {
	exec 3<"$METRICS"
	eventually sh -c "[ \$(stat -Lc %h /proc/$$/fd/3) = 0 ]"
	cat <&3 >replaced.prom
	exec 3<&-
}

faults() {
	echo 30000 >"$sysfs/perf_evidence/target_rate_mb_s"
	eventually keep busy "$(of undersized) 1" "$(of read_bytes_per_second) [1-9].*"
	replacement
	load --fault overlap
	eventually keep invalid "$(of counters_valid) 0"
	load --fault none
	load --fault retrain
	eventually keep retrained "$(of link_trained_down) 1" "$(of counters_valid) 1"
	load --stop
	echo 1 >"$sysfs/reset"
	eventually keep reset "$(of resets_total) [1-9]" "$(of counters_valid) 1"
}

absences() {
	echo 1 >"$sysfs/remove"
	eventually keep removed "$(of up) 0"
	echo 1 >/sys/bus/pci/rescan
	eventually keep returned "$(of up) 1" "$(of counters_valid) 1"
	vm-plug 2
	eventually keep plugged "devices 3"
}

echo "$DEVICES" >addresses
one_offs
load --start
rows
load --stop
load --set depth=1 --cycles 300000 >/dev/null
load --start
service_start "$1"
faults
absences
kill "$service"
wait "$service"
ls "${METRICS%/*}" >left
