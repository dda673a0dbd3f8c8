# SPDX-License-Identifier: GPL-2.0-or-later
#
# "make fuzz" runs each of targets/ under libFuzzer. "make test" only replays their seeds.

FUZZ_SECONDS ?= 600
FUZZ_ALL := $(basename $(notdir $(wildcard selftests/fuzz/targets/*.c)))
FUZZ_TARGETS ?= $(FUZZ_ALL)
FUZZ_FLAGS := $(SANITIZE) -fsanitize=fuzzer-no-link
FUZZ_REPLAYS := $(FUZZ_ALL:%=$(B)/sanitized/replay/%)

$(eval $(call tool-rules,$(B)/fuzz,$$(FUZZ_FLAGS)))
$(B)/fuzz/%: CC := clang

FUZZ_LINK = $(CC) $(TOOL_CFLAGS) -Iselftests -o $@ $(filter-out %.h,$^) $(TOOL_LIBS)
FUZZ_SHARED := selftests/fuzz/fuzz.c selftests/fuzz/fuzz.h

$(B)/fuzz/bin/%: selftests/fuzz/targets/%.c $(FUZZ_SHARED) $(B)/fuzz/libpcie-gate.a
	@mkdir -p $(@D)
	$(FUZZ_LINK) $(FUZZ_FLAGS) -fsanitize=fuzzer

$(B)/sanitized/replay/%: selftests/fuzz/targets/%.c selftests/fuzz/replay.c $(FUZZ_SHARED) \
			 $(B)/sanitized/libpcie-gate.a
	@mkdir -p $(@D)
	$(FUZZ_LINK) $(SANITIZE)

.PHONY: fuzz
fuzz:
	@selftests/rig/setup vm fuzz
	@$(MAKE) $(SUBMAKE_FLAGS) $(FUZZ_TARGETS:%=$(B)/fuzz/bin/%)
	@selftests/fuzz/run $(B)/fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)

QUICK_TESTS += selftests/fuzz/replay.sh
TEST_NEEDS += $(FUZZ_REPLAYS)
