# SPDX-License-Identifier: GPL-2.0-or-later
#
# Reads one suite's TAP and, as -v status=N, its exit status. Prints
# "PASSED FAILED SKIPPED [FAULT]". A fault of the suite as a whole is one more failure.

/^1\.\.[0-9]+/ {
	plans++
	planned = substr($1, 4) + 0
	all_skipped = planned == 0 && toupper($0) ~ /# *SKIP/
}
/^ok( |$)/ && toupper($0) ~ /# *(SKIP|TODO|XFAIL)/ { skipped++; next }
/^ok( |$)/ { passed++ }
/^not ok( |$)/ { failed++ }
/^Bail out!/ { bailed = 1 }

END {
	ran = passed + failed + skipped
	if (status == 124)
		fault = "timed out"
	else if (bailed)
		fault = "bailed out"
	else if (status != 0 && !failed && !(status == 4 && !passed && (skipped || all_skipped)))
		fault = "exit status " status
	else if (plans != 1)
		fault = plans ? "more than one plan" : "no plan"
	else if (ran != planned)
		fault = "planned " planned " tests but ran " ran
	else if (!ran && !all_skipped)
		fault = "ran no test"
	print passed + 0, failed + (fault != ""), skipped + all_skipped, fault
}
