#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The demo checks its own verdicts. This checks that it does run, and what a newcomer sees.

. selftests/lib/tap.sh

shows_the_counters() {
	says "device is SIMULATED"
	says "usable_tags:128"
	says "steady:1"
	says "required_tags:63"
}

check "the demo reaches the three verdicts that it tells of" exits 0 sim/demo "$tmp/demo"
check "it shows the counters by name, and says that they are simulated" shows_the_counters
tap_done
