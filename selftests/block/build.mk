# SPDX-License-Identifier: GPL-2.0-or-later
#
# Tests of the counter block's RTL: simulations, proofs and mutations.

BLOCK_TESTS := $(B)/selftests/block
BLOCK_PROGRAMS := $(patsubst %,$(BLOCK_TESTS)/%_test,counters random port example crossing)

QUICK_TESTS += $(BLOCK_PROGRAMS) selftests/block/structure_test
TESTS += selftests/block/tools_test selftests/block/proofs_test selftests/block/mutations_test
TEST_NEEDS += $(BLOCK_PROGRAMS) $(BLOCK_TESTS)/map
BENCHES += selftests/block/size_bench selftests/block/clock_bench

$(patsubst %,$(BLOCK_TESTS)/%_test.o,port example crossing): $(BLOCK_TESTS)/%.o: \
		selftests/block/%.sv $(wildcard selftests/block/*.svh hardware/example/*) \
		$(BLOCK_RTL) $(BLOCK_MAKER)
	sim/block/model $< hardware $(BLOCK_TESTS) -O0

$(patsubst %,$(BLOCK_TESTS)/%.o,counters_test random_test expected): $(BLOCK_TESTS)/%.o: \
		selftests/block/%.c $(wildcard selftests/block/*.h sim/block/*.h) \
		uapi/perf_evidence.h $(HARNESS)
	@mkdir -p $(@D)
	$(CC) $(BASE_CFLAGS) -Isim $(HARNESS_CFLAGS) $(CFLAGS) -c -o $@ $<

$(BLOCK_TESTS)/random_test: $(BLOCK_TESTS)/expected.o
$(BLOCK_PROGRAMS): %: %.o $(BLOCK_LIB)
	$(CC) -o $@ $(filter %.o,$^) $(BLOCK_LIB) $(BLOCK_LDLIBS)

$(BLOCK_TESTS)/map: selftests/block/map.c uapi/perf_evidence.h
	@mkdir -p $(@D)
	$(CC) $(BASE_CFLAGS) $(CFLAGS) -o $@ $<

.PHONY: block-map
block-map: $(BLOCK_TESTS)/map
	$< rtl >hardware/perf_evidence_map.svh
