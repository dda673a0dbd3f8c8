#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# A long run is thinned to a bounded plot, which must still show one bad interval.

. selftests/lib/tap.sh

fixtures=selftests/stability/fixtures

# Prints the place and depth of the rate plot's lowest point, in % of its length and top rate.
lowest_point() {
	build/selftests/long/stretch $fixtures/run.jsonl 20000 "$1" |
		build/pcie-gate check $fixtures/contract.ini --evidence - --html "$tmp/report.html" \
			>&2 || [ $? -ne 2 ]
	[ "$(wc -c <"$tmp/report.html")" -lt 200000 ]
	sed '/<\/svg>/q' "$tmp/report.html" | awk -F'"' '
		$2 == "grid" && !zero { split($4, p, /[M H]/); left = p[2]; zero = p[3]; right = p[4] }
		$2 == "range" || $2 == "mean" {
			count = split($4, strokes, /[ML]/)
			for (i = 2; i <= count; i++) {
				split(strokes[i], p, /[ VH]/)
				y = p[$2 == "range" ? 3 : 2] + 0
				if (y > low) { low = y; at = p[1] }
				if (!top || y < top) top = y
			}
		}
		END {
			printf "%.0f %.0f\n", 100 * (at - left) / (right - left),
				100 * (zero - low) / (zero - top)
		}'
}

a_dip_shows() {
	lowest_point 14001 >"$tmp/point"
	exits 0 cat "$tmp/point"
	says "70 50"
}

no_dip_is_made_up() {
	lowest_point 0 >"$tmp/point"
	exits 0 cat "$tmp/point"
	says " 100"
}

check "one slow interval in 20,000 shows at its place and full depth" a_dip_shows
check "a level run is drawn level" no_dip_is_made_up
tap_done
