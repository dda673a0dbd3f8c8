#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# watch shows what a device does, never shows a rate across a reset, and as a service
# outlives whatever happens to the device. guest.sh makes the files that are judged here.

. selftests/lib/tap.sh

top=$PWD
alerts=$top/userspace/monitoring/alerts.yml
tools=$(selftests/monitoring/prometheus) || exit
cd "$tmp" || exit

guest() {
	"$top/selftests/vm" --topology root-port --add-device --set tags=32 --add-spare -- \
		"'$top/selftests/monitoring/guest.sh' \
		'$top/userspace/monitoring/pcie-gate-watch.service'"
}

# value STEP METRIC [ADDRESS]
value() {
	awk -v name="pcie_gate_$2{address=\"${3:-$first}\"}" '$1 == name { print $2 }' "$1.prom"
}

# is STEP METRIC CONDITION [ADDRESS]: x is the value, or "" if there is none.
is() {
	awk -v x="$(value "$1" "$2" "${4-}")" "BEGIN { exit !($3) }" && return
	echo "in $1, $2 is \"$(value "$1" "$2" "${4-}")\"; expected $3"
	return 1
}

text_rows() {
	cat rows.txt rows.err
	[ "$(grep -c " $first  *1[56]\.[0-9]* " rows.txt)" -eq 3 ]
	[ "$(grep -c " $second  *0\.000 " rows.txt)" -eq 3 ]
	grep -q "$first is simulated" rows.err
}

csv_rows() {
	cat rows.csv
	grep -q '^time_s,address,simulated,status,read_bytes_per_s,' rows.csv
	[ "$(awk -F, '$4 == "ok" && $5 > 15e9 && $5 < 17e9' rows.csv | wc -l)" -eq 2 ]
	[ "$(wc -l <rows.csv)" -eq 3 ]
}

no_rate_across_a_reset() {
	exits 0 jq -s . reset.json
	holds 'first.status == "ok" and first.read_bytes_per_s > 15e9 and last.status == "ok"'
	holds 'map(select(.status == "reset") | [.read_bytes_per_s, .occupancy_mean]) ==
		[[null, null]]'
}

# 64 tags of 256 B in 1 us carry 16.384 GB/s, and 30 GB/s needs 118.
every_device() {
	is busy read_bytes_per_second 'x > 16.2e9 && x < 16.5e9'
	is busy required_tags 'x == 118'
	is busy link_trained_down 'x == "0"'
	is busy tags 'x == 32' "$second"
	is busy read_bytes_per_second 'x == "0"' "$second"
	is busy undersized 'x == ""' "$second"
	grep "^pcie_gate_device_info{address=\"$first\".*simulated=\"true\"} 1" busy.prom
}

one_device() {
	is only up 'x == 1' "$second"
	is only up 'x == ""'
}

no_permission() {
	[ "$(value user up | xargs)" = "0 0" ]
	[ "$(grep -c "no permission" user.err)" -eq 2 ]
}

replaced_whole() {
	[ "$(tail -n 1 replaced.prom | cut -d' ' -f1)" = "$(tail -n 1 busy.prom | cut -d' ' -f1)" ]
	[ "$(cat left)" = pcie-gate.prom ]
}

invalid_counters() {
	is invalid invalid_intervals_total 'x >= 1'
	is invalid read_bytes_per_second 'x == ""'
	is invalid bytes_retired_total 'x == ""'
}

trained_down() {
	is retrained link_lanes 'x == 8'
	is retrained link_max_lanes 'x == 16'
}

reset_and_return() {
	is busy resets_total 'x == "0"'
	is reset bytes_retired_total "x >= $(value retrained bytes_retired_total)"
	[ "$(grep -c "$first" removed.prom)" -eq 3 ]
	is removed up 'x == 1' "$second"
	is returned resets_total "x == $(value reset resets_total) + 1"
	is returned bytes_retired_total "x >= $(value reset bytes_retired_total)"
	grep "$first is gone" service.err
	grep "$first is back" service.err
}

promtool_accepts() {
	for step in busy invalid retrained reset removed returned plugged only replaced; do
		echo "$step"
		"$tools/promtool" check metrics <"$step.prom"
	done
}

alerts_work() {
	"$tools/promtool" check rules "$alerts"
	"$tools/promtool" test rules "$top/selftests/monitoring/alerts_test.yml"
	for name in $(grep expr: "$alerts" | grep -o 'pcie_gate_[a-z_]*' | xargs); do
		grep "^$name" busy.prom
	done
}

# It picks a free port on loopback, and logs which.
exporter_serves() {
	mkdir textfile
	cp busy.prom textfile
	"$tools/prometheus-node-exporter" --web.listen-address=127.0.0.1:0 \
		--collector.disable-defaults --collector.textfile \
		--collector.textfile.directory=textfile 2>exporter.log &
	trap 'kill $!; cat exporter.log' EXIT
	for _ in $(seq 300); do
		port=$(sed -n 's/.*Listening on.* address=127.0.0.1:\([0-9]*\).*/\1/p' exporter.log)
		[ -z "$port" ] || break
		sleep 0.2
	done
	curl -q -sSf --noproxy '*' -m 60 -o served.prom "http://127.0.0.1:${port:?}/metrics"
	grep -x 'node_textfile_scrape_error 0' served.prom
	[ "$(grep -c ^pcie_gate_ served.prom)" -eq "$(grep -c ^pcie_gate_ busy.prom)" ]
	is served required_tags 'x == 118'
}

bad_requests() {
	exits 2 "$top/build/pcie-gate" watch --prometheus --csv
	says "choose one of"
	exits 2 "$top/build/pcie-gate" watch --prometheus -o missing/file.prom
	says "cannot write to missing/file.prom"
}

check "the guest went through every step, and the service ended cleanly" guest
read -r first second <addresses
check "text has --count rows for each device" text_rows
check "CSV goes to a file" csv_rows
check "JSON has no rate across a reset" no_rate_across_a_reset
check "metrics cover every device, and leave out what is unknown" every_device
check "--device keeps to one" one_device
check "a device that cannot be read is down, and says why once" no_permission
check "the file is replaced whole, and nothing else is left" replaced_whole
check "invalid counters give no rate" invalid_counters
check "a link that trained down shows" trained_down
check "totals carry on through reset, removal and return" reset_and_return
check "promtool accepts the metrics of every step" promtool_accepts
check "the alerts pass their tests, and name metrics that exist" alerts_work
check "node_exporter serves the metrics" exporter_serves
check "bad requests are refused" bad_requests
tap_done
