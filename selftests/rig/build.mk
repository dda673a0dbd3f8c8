# SPDX-License-Identifier: GPL-2.0-or-later
#
# Each target installs packages first and builds in a second make, which then finds them.

QUICK_TESTS += $(addprefix selftests/rig/tests/,run-tests.sh layers.sh)
TESTS += $(addprefix selftests/rig/tests/,module-builds.sh vm.sh demo.sh kselftests.sh:rt)
DEBUG_TESTS += selftests/rig/tests/debug-kernel.sh
TEST_NEEDS += userspace refdev

TEST_BUILD = $(MAKE) $(SUBMAKE_FLAGS) WERROR=1 $(HARNESS)

.PHONY: setup setup-deb test test-quick test-debug test-soak lint bench test-needs

$(HARNESS):
	@selftests/rig/kernel-tools >/dev/null

setup:
	@selftests/rig/setup

deb: setup-deb
setup-deb:
	@selftests/rig/setup deb

test-needs: setup
	@echo "Building the tests"
	+@$(TEST_BUILD) $(TEST_NEEDS) $(GUEST_NEEDS)

# The quick suites come last, so that no core idles at the end.
test: test-needs
	@selftests/rig/run-tests $(B)/test-logs $(TESTS) $(QUICK_TESTS)

test-quick: setup
	@echo "Building the tests"
	+@$(TEST_BUILD) $(TEST_NEEDS)
	@selftests/rig/run-tests $(B)/test-quick-logs $(QUICK_TESTS)

# No suite to spare: a guest that waits for a core still pays for its timer's ticks.
test-debug: test-needs
	@sim/vm/kernel debug >/dev/null
	@VM_KERNEL=debug JOBS=$${JOBS:-$$(nproc)} selftests/rig/run-tests $(B)/test-debug-logs $(DEBUG_TESTS)

test-soak: test-needs
	@selftests/rig/run-tests $(B)/test-soak-logs $(SOAK_TESTS)

# Building is the type check: everything is compiled with -Wall -Wextra -Werror.
# FILES="A B" or SINCE=COMMIT lints only those files, and builds nothing.
ifeq ($(FILES)$(SINCE),)
lint: test-needs
	+@$(TEST_BUILD) $(BENCH_NEEDS)
	@selftests/rig/lint
else
lint:
	@selftests/rig/setup vm lint hardware
	@selftests/rig/lint $(if $(SINCE),--since $(SINCE),$(FILES))
endif

bench: setup
	+@$(TEST_BUILD) $(BENCH_NEEDS)
	@failed=; for bench in $(BENCHES); do \
		echo "== $$bench"; $$bench || failed="$$failed $$bench"; \
	done; [ -z "$$failed" ] || { echo "Failed:$$failed" >&2; exit 1; }
