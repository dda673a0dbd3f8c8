# SPDX-License-Identifier: GPL-2.0-or-later
#
# run_kselftest.sh gives one result a program and quotes the program's own as comments.
# This makes those the results. A program adds one only if it went wrong as a whole, which
# includes skipping: a device is there. -v programs=N is how many were to run, and
# -v status=N what the runner or selftests/vm returned.

function result(verdict, name) {
	print verdict, ++total, name
	failures += verdict != "ok"
}

/^# selftests: / { program = $3 $4; planned = ran = failed = 0; next }
/^# 1\.\.[0-9]+/ { planned = substr($2, 4) + 0; next }
/^# (not )?ok [0-9]+/ {
	verdict = $2 == "ok" ? "ok" : "not ok"
	failed += verdict != "ok"
	ran++
	sub(/^# (not )?ok [0-9]+ */, "")
	result(verdict, program " " $0)
	next
}
/^(not )?ok [0-9]+/ {
	finished++
	if (!ran || ran != planned)
		result("not ok", program " planned " planned " tests and ran " ran)
	else if (/# SKIP/ || (/^not/ && !failed))
		result("not ok", program " ended badly: " substr($0, index($0, "# ") + 2))
	next
}
/^(TAP version|1\.\.|# TAP version|# timeout set|# # +(RUN|OK) )/ { next }
{ print (/^#/ ? "" : "# ") $0 }

END {
	if (finished != programs)
		result("not ok", "only " finished + 0 " of " programs " programs finished")
	result(status ? "not ok" : "ok", "the runner, and any guest that it booted, end cleanly")
	print "1.." total
	exit failures > 0
}
