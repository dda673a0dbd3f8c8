# SPDX-License-Identifier: GPL-2.0-or-later
#
# Tests and the benchmark of the reference device.

REFDEV_CHECKS := $(B)/selftests/refdev
REFDEV_TESTS := $(REFDEV_CHECKS)/model_test $(REFDEV_CHECKS)/serve_test

$(REFDEV_CHECKS)/speed_bench.o: selftests/refdev/speed_bench.c
	$(REFDEV_COMPILE)

$(REFDEV_CHECKS)/%_test.o: REFDEV_CFLAGS += $(HARNESS_CFLAGS)
$(REFDEV_TESTS:=.o): $(REFDEV_CHECKS)/%.o: selftests/refdev/tests/%.c $(HARNESS)
	$(REFDEV_COMPILE)

$(REFDEV_TESTS) $(REFDEV_CHECKS)/speed_bench: %: %.o $(REFDEV_NEEDS)
	$(REFDEV_LINK)

QUICK_TESTS += $(REFDEV_TESTS) selftests/refdev/tests/commands.sh
TEST_NEEDS += $(REFDEV_TESTS) refdev
BENCHES += $(REFDEV_CHECKS)/speed_bench
BENCH_NEEDS += $(REFDEV_CHECKS)/speed_bench

-include $(wildcard $(REFDEV_CHECKS)/*.d)
