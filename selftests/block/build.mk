# SPDX-License-Identifier: GPL-2.0-or-later
#
# The counter block under Verilator. To use it, include block.h, depend on
# $(BLOCK_LIB), and link with $(BLOCK_LIB) $(BLOCK_LDLIBS).

BLOCK := $(B)/selftests/block
BLOCK_LIB := $(BLOCK)/libblock.a
BLOCK_LDLIBS := -lstdc++ -lm -pthread

BLOCK_RTL := $(wildcard hardware/*.sv hardware/*.svh)
BLOCK_MODELS := all basic unlatched

VERILATOR_INCLUDE = $(shell verilator --getenv VERILATOR_ROOT)/include
BLOCK_CXX = $(CXX) -std=gnu++17 -isystem $(VERILATOR_INCLUDE) -isystem $(VERILATOR_INCLUDE)/vltstd
BLOCK_VERILATE := verilator --cc -O3 --x-assign fast --x-initial fast --unroll-count 128 \
	--output-split 0 -GSIMULATED="1'b1" -GRETIRE_LANES=4 selftests/block/speed.vlt

BLOCK_FLAGS_all := -GTAPS="32'hfff" -GAXI_DATA_BITS=64 -GREAD64="1'b1" -GBUILD_ID="64'h5e1f7e5700000001"
BLOCK_FLAGS_basic := -GTAPS="32'h003" -GBUILD_ID="64'h5e1f7e5700000002"
BLOCK_FLAGS_unlatched := $(BLOCK_FLAGS_all)

# block_model NAME, RTL FOLDER, OPTIMISATION: one object, from one translation unit.
define block_model
	rm -rf $(basename $@)
	$(BLOCK_VERILATE) $(BLOCK_FLAGS_$1) --prefix V$1 --Mdir $(basename $@) -y $2 $2/perf_evidence.sv
	cat $(basename $@)/*.cpp | $(BLOCK_CXX) $3 -I$(basename $@) -x c++ -c -o $@ -
endef

$(BLOCK)/all.o $(BLOCK)/basic.o: $(BLOCK)/%.o: $(BLOCK_RTL) selftests/block/speed.vlt
	@mkdir -p $(@D)
	$(call block_model,$*,hardware,-O2)

$(BLOCK)/unlatched.o: $(BLOCK_RTL) selftests/block/speed.vlt selftests/block/mutate
	selftests/block/mutate unlatched $(BLOCK)/unlatched-rtl
	$(call block_model,unlatched,$(BLOCK)/unlatched-rtl,-O1)

$(BLOCK)/verilated.o:
	@mkdir -p $(@D)
	cat $(VERILATOR_INCLUDE)/verilated.cpp $(VERILATOR_INCLUDE)/verilated_threads.cpp | \
		$(BLOCK_CXX) -w -x c++ -c -o $@ -

$(BLOCK)/block.o: selftests/block/block.cpp selftests/block/block.h $(BLOCK_MODELS:%=$(BLOCK)/%.o)
	$(BLOCK_CXX) -O2 -Wall -Wextra -Werror $(BLOCK_MODELS:%=-isystem $(BLOCK)/%) -c -o $@ $<

$(BLOCK_LIB): $(patsubst %,$(BLOCK)/%.o,block verilated $(BLOCK_MODELS))
	rm -f $@
	$(AR) rcs $@ $^

$(BLOCK)/map: selftests/block/map.c uapi/perf_evidence.h
	@mkdir -p $(@D)
	$(CC) $(BASE_CFLAGS) $(CFLAGS) -o $@ $<

.PHONY: block-map
block-map: $(BLOCK)/map
	$< rtl >hardware/perf_evidence_map.svh
