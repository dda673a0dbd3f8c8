# SPDX-License-Identifier: GPL-2.0-or-later

QUICK_TESTS += $(addprefix selftests/install/,building.sh completion.sh commands.sh)
TESTS += $(addprefix selftests/install/installed.sh:,packages clone)
TEST_NEEDS += userspace refdev

.PHONY: walkthrough test-debian11 kselftest-install

# Not a part of `make test`, since it runs that, and from an empty cache.
walkthrough:
	@selftests/rig/setup install
	@selftests/install/walkthrough README.md Documentation/getting-started.rst

test-debian11:
	@selftests/rig/setup vm
	+@$(TEST_BUILD) userspace
	@selftests/rig/run-tests $(B)/test-debian11-logs selftests/install/debian11.sh

INSTALL_PATH ?= $(B)/kselftest_install

kselftest-install: kselftest
	mkdir -p "$(INSTALL_PATH)"
	cp -R $(B)/kselftest/. "$(INSTALL_PATH)"
