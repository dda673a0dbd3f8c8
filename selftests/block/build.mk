# SPDX-License-Identifier: GPL-2.0-or-later
#
# The counter block under Verilator. To use it, include block.h, depend on
# $(BLOCK_LIB), and link with $(BLOCK_LIB) $(BLOCK_LDLIBS).

BLOCK := $(B)/selftests/block
BLOCK_LIB := $(BLOCK)/libblock.a
BLOCK_LDLIBS := -lstdc++ -lm -pthread

BLOCK_RTL := $(wildcard hardware/*.sv hardware/*.svh)
BLOCK_MODELS := all basic unlatched
BLOCK_MAKER := selftests/block/model selftests/block/speed.vlt
BLOCK_PROGRAMS := $(patsubst %,$(BLOCK)/%_test,counters random port example)

TESTS += $(BLOCK_PROGRAMS) $(patsubst %,selftests/block/%_test,structure proofs mutations)
TEST_NEEDS += $(BLOCK_PROGRAMS) $(BLOCK)/map
BENCHES += selftests/block/size_bench

VERILATOR_INCLUDE = $(shell verilator --getenv VERILATOR_ROOT)/include
BLOCK_CXX = $(CXX) -std=gnu++20 -isystem $(VERILATOR_INCLUDE) -isystem $(VERILATOR_INCLUDE)/vltstd

$(BLOCK)/all.o $(BLOCK)/basic.o: $(BLOCK)/%.o: $(BLOCK_RTL) $(BLOCK_MAKER)
	selftests/block/model $* hardware $(BLOCK) -O2

$(BLOCK)/unlatched.o: $(BLOCK_RTL) $(BLOCK_MAKER) selftests/block/mutate selftests/block/mutations
	selftests/block/mutate unlatched $(BLOCK)/unlatched-rtl
	selftests/block/model unlatched $(BLOCK)/unlatched-rtl $(BLOCK) -O1

$(BLOCK)/port_test.o $(BLOCK)/example_test.o: $(BLOCK)/%.o: selftests/block/%.sv \
		selftests/block/bus.svh $(BLOCK_RTL) $(wildcard hardware/example/*) $(BLOCK_MAKER)
	selftests/block/model $* hardware $(BLOCK) -O0

$(BLOCK)/verilated.o: selftests/block/model
	@mkdir -p $(@D)
	cat $(patsubst %,$(VERILATOR_INCLUDE)/verilated%.cpp,_threads _timing) \
		$(VERILATOR_INCLUDE)/verilated.cpp | $(BLOCK_CXX) -w -x c++ -c -o $@ -

$(BLOCK)/block.o: selftests/block/block.cpp selftests/block/block.h $(BLOCK_MODELS:%=$(BLOCK)/%.o)
	$(BLOCK_CXX) -O2 -Wall -Wextra -Werror $(BLOCK_MODELS:%=-isystem $(BLOCK)/%.model) -c -o $@ $<

$(BLOCK_LIB): $(patsubst %,$(BLOCK)/%.o,block verilated $(BLOCK_MODELS))
	rm -f $@
	$(AR) rcs $@ $^

$(patsubst %,$(BLOCK)/%.o,counters_test random_test expected): $(BLOCK)/%.o: selftests/block/%.c \
		$(wildcard selftests/block/*.h) uapi/perf_evidence.h $(HARNESS)
	@mkdir -p $(@D)
	$(CC) $(BASE_CFLAGS) $(HARNESS_CFLAGS) $(CFLAGS) -c -o $@ $<

$(BLOCK)/random_test: $(BLOCK)/expected.o
$(BLOCK_PROGRAMS): %: %.o $(BLOCK_LIB)
	$(CC) -o $@ $(filter %.o,$^) $(BLOCK_LIB) $(BLOCK_LDLIBS)

$(BLOCK)/map: selftests/block/map.c uapi/perf_evidence.h
	@mkdir -p $(@D)
	$(CC) $(BASE_CFLAGS) $(CFLAGS) -o $@ $<

.PHONY: block-map
block-map: $(BLOCK)/map
	$< rtl >hardware/perf_evidence_map.svh
