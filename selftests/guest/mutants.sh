#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# A test proves little unless it can fail. Each of these passes on the real thing, and fails
# on a driver or a block that has been made wrong on purpose.

# The checks are called by name.
# shellcheck disable=SC2317
. selftests/guest/guest.sh
boot 'rounds_down uses_capability loses_peaks' --no-udev --add-device --set fault=unlatched

sizing_test=build/kselftest/perf_evidence/sizing_test

# rejects MUTANT PROGRAM TEST
rejects() {
	rmmod perf_evidence
	insmod "$MODULES/perf_evidence.ko"
	exits 0 "$2" -t "$3"
	rmmod perf_evidence
	insmod "$programs/$kernel/$1.ko"
	exits 1 "$2" -t "$3"
	says "$3: Test failed"
}

tears_without_latches() {
	PERF_EVIDENCE_DEVICE=${DEVICES#* } exits 1 $programs/compete 100
	grep -E '^[0-9]+ snapshots .* [1-9][0-9]* torn' "$tmp/out"
}

check "none of 1,000 competing snapshots is torn" $programs/compete 1000
check "they are torn when the block does not latch" tears_without_latches
check "sizing that rounds down is rejected" rejects rounds_down $sizing_test rounds_up_once
setpci -s "$DEVICE" CAP_EXP+8.w=0:e0
check "sizing at the payload capability is rejected" \
	rejects uses_capability $sizing_test uses_negotiated_values
check "losing peaks to perf is rejected" \
	rejects loses_peaks $programs/load_test peaks_survive_when_perf_latches_over_them
check "the driver's sizing agrees with pcie-gate size" $programs/agree
tap_done
