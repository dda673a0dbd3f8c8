# SPDX-License-Identifier: GPL-2.0-or-later
#
# Each folder here has a build.mk, which adds to these lists:
#   QUICK_TESTS programs that print TAP, run from the top of the tree by `make test-quick` and
#               `make test`. They need no guest, no kernel and no proof, and take seconds.
#   TESTS       the others, which only `make test` runs
#   DEBUG_TESTS those that `make test-debug` runs, with the debug kernel as selftests/vm's default
#   SOAK_TESTS  long counts of the same tests, which only `make test-soak` runs
#   TEST_NEEDS  what must be built before they run
#   GUEST_NEEDS likewise, but not for QUICK_TESTS
#   BENCHES     programs that print figures, run by `make bench`
#   BENCH_NEEDS what must be built before those run

QUICK_TESTS :=
TESTS :=
DEBUG_TESTS :=
SOAK_TESTS :=
TEST_NEEDS :=
GUEST_NEEDS :=
BENCHES :=
BENCH_NEEDS :=

PERF_EVIDENCE_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/perf_evidence
export PERF_EVIDENCE_CACHE

# The kernel's test harness, which is not written for -Wextra, hence -isystem.
HARNESS := $(PERF_EVIDENCE_CACHE)/kernel-tools/tools/testing/selftests/kselftest_harness.h
# Its fixtures are functions with no prototype.
HARNESS_CFLAGS := -isystem $(dir $(HARNESS)) -Wno-missing-prototypes

include $(sort $(wildcard selftests/*/build.mk))
