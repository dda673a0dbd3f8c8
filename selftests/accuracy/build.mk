# SPDX-License-Identifier: GPL-2.0-or-later
#
# The accuracy benchmark: of the gate's verdicts, its interval and its predictions.

ACCURACY := $(B)/selftests/accuracy
ACCURACY_OBJECTS := $(patsubst %.c,$(B)/%.o,$(wildcard selftests/accuracy/*.c))

$(ACCURACY)/%.o: selftests/accuracy/%.c
	$(REFDEV_COMPILE)

$(ACCURACY)/accuracy: $(ACCURACY_OBJECTS) $(REFDEV_NEEDS)
	$(REFDEV_LINK)

QUICK_TESTS += selftests/accuracy/slice.sh
TEST_NEEDS += $(ACCURACY)/accuracy $(B)/pcie-gate
BENCHES += $(ACCURACY)/accuracy
BENCH_NEEDS += $(ACCURACY)/accuracy $(B)/pcie-gate

-include $(wildcard $(ACCURACY)/*.d)
