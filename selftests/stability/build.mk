# SPDX-License-Identifier: GPL-2.0-or-later

FROZEN_CLIENT := $(B)/selftests/stability/client

$(FROZEN_CLIENT): selftests/stability/client.c selftests/stability/frozen/perf_evidence.h
	@mkdir -p $(@D)
	$(CC) $(WARNINGS) $(CFLAGS) -o $@ $<

QUICK_TESTS += selftests/stability/formats.sh selftests/stability/names.sh:host
TESTS += selftests/stability/names.sh:guest
TEST_NEEDS += $(FROZEN_CLIENT) $(B)/sanitized/pcie-gate userspace

.PHONY: test-release
test-release: test-needs
	@selftests/rig/run-tests $(B)/test-release-logs selftests/stability/release.sh
