# SPDX-License-Identifier: GPL-2.0-or-later

QUICK_TESTS += selftests/install/completion.sh selftests/install/commands.sh
TESTS += $(addprefix selftests/install/installed.sh:,packages clone)
TEST_NEEDS += userspace refdev

.PHONY: walkthrough kselftest-install

# Not a part of `make test`, since it runs that, and from an empty cache.
walkthrough:
	@selftests/rig/setup install
	@selftests/install/walkthrough README.md Documentation/getting-started.rst

INSTALL_PATH ?= $(B)/kselftest_install

kselftest-install: kselftest
	mkdir -p "$(INSTALL_PATH)"
	cp -R $(B)/kselftest/. "$(INSTALL_PATH)"
