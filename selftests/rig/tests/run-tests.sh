#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The totals of make test are only as honest as the program that adds them up.

. selftests/lib/tap.sh

# totals STATUS LAST-LINE SCRIPT: what run-tests makes of a suite that runs SCRIPT.
totals() {
	printf '#!/bin/sh\n%s\n' "$3" >"$tmp/suite"
	chmod +x "$tmp/suite"
	exits "$1" selftests/rig/run-tests "$tmp/logs" "$tmp/suite:argument"
	tail -n 1 "$tmp/out" | grep -x "$2"
}

times_out() {
	export TEST_TIMEOUT=1
	totals 1 "0 passed, 1 failed" 'sleep 600'
	says "timed out"
}

chooses_suites() {
	printf '#!/bin/sh\necho 1..1; echo ok\n' >"$tmp/good"
	chmod +x "$tmp/good"
	exits 1 selftests/rig/run-tests "$tmp/logs" "$tmp/good" "$tmp/absent"
	says "1 passed, 1 failed"
	exits 0 env ONLY='good$' selftests/rig/run-tests "$tmp/logs" "$tmp/good" "$tmp/absent"
	says "1 passed, 0 failed"
	exits 2 env ONLY=mistyped selftests/rig/run-tests "$tmp/logs" "$tmp/good"
	says "no suite matches"
}

check "passes are counted" totals 0 "2 passed, 0 failed" 'echo 1..2; echo ok 1; echo ok 2'
check "a skip is not a pass" totals 0 "1 passed, 0 failed, 1 skipped" \
	'echo ok 1; echo "ok 2 # SKIP why"; echo 1..2'
check "skips alone are no success" totals 1 "0 passed, 0 failed, 1 skipped" \
	'echo "1..0 # SKIP why"; exit 4'
check "a failure counts even with status 0" totals 1 "1 passed, 1 failed" \
	'echo 1..2; echo ok 1; echo not ok 2'
check "a crash after the last test fails" totals 1 "1 passed, 1 failed" \
	'echo 1..1; echo ok 1; kill -KILL $$'
check "a missing plan fails" totals 1 "1 passed, 1 failed" 'echo ok 1'
check "a wrong plan fails" totals 1 "1 passed, 1 failed" 'echo 1..2; echo ok 1'
check "an empty plan fails" totals 1 "0 passed, 1 failed" 'echo 1..0'
check "bailing out fails" totals 1 "1 passed, 1 failed" 'echo 1..1; echo ok 1; echo "Bail out!"'
check "a timeout fails" times_out
check "ONLY chooses suites" chooses_suites
tap_done
