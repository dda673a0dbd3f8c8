#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The ABI pages must follow the uapi header. interfaces.sh compares them with the real files.

# The checks are called by name.
# shellcheck disable=SC2317
. selftests/lib/tap.sh
pages=Documentation/ABI/testing

counters_are_current() {
	selftests/guest/abi-counters | diff $pages/sysfs-bus-pci-devices-perf_evidence-counters -
}

requests_are_documented() {
	sed -n 's/^#define \(PERF_EVIDENCE_IOC_[A-Z_]*\) _IO.*/\1/p' uapi/perf_evidence.h >"$tmp/all"
	[ -s "$tmp/all" ]
	sed -n 's/^What:.*<N> //p' $pages/dev-perf_evidence | diff - "$tmp/all"
}

check "the page of counters is what selftests/guest/abi-counters prints" counters_are_current
check "every ioctl has an entry" requests_are_documented
tap_done
