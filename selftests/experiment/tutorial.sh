#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The tutorial's commands run as they stand, and print each line that it shows.

. selftests/experiment/lib.sh

# Turns each "$ command" of the page into a step that keeps its output, and each line shown
# after it into a line of N.expected.
extract() {
	awk '
		continued { print; continued = /\\$/; next }
		/^    \$ / {
			if (step)
				print "} >\"$steps/" step ".out\" 2>&1 || echo " step " $? >>\"$steps/failed\""
			print "{ " substr($0, 7)
			continued = /\\$/
			step++
			shown = 1
			next
		}
		!/^    / { shown = 0 }
		shown && $1 != "..." { $1 = $1; print >(step ".expected") }
		END { print "} >\"$steps/" step ".out\" 2>&1 || echo " step " $? >>\"$steps/failed\"" }
	' "$top/Documentation/tutorial.rst" >commands
}

# A tree of its own, whose build/ has the sanitized tool. Only a check that shows FAIL may fail.
run_commands() {
	extract
	mkdir -p tree/build
	ln -s "$top/Documentation" tree
	ln -s "$top/build/sanitized/pcie-gate" "$top/build/refdev" tree/build
	(cd tree && env -u COLUMNS steps="$tmp" PATH=/usr/bin:/bin sh "$tmp/commands")
	tail -n 30 ./*.out
	grep -l '^FAIL' ./*.expected | tr -d ./ | sort -n | sed 's/expected/ 1/' | diff - failed
}

prints_what_is_shown() {
	cat ./*.expected | grep -c '^\(FAIL\|REFUTED:\|SUPPORTED:\|PASS\) ' | grep -x 6
	for file in *.expected; do
		exits 0 tr -s ' ' <"${file%.*}.out"
		while read -r line; do
			says "$line" || stale=1
		done <"$file"
	done
	[ -z "${stale-}" ]
}

check "the commands run" run_commands
check "they print what the page shows, from FAIL to PASS" prints_what_is_shown
tap_done
