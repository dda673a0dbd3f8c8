# SPDX-License-Identifier: GPL-2.0-or-later
#
# The counter block under Verilator. To use it, include block/block.h, depend on
# $(BLOCK_LIB), and link with $(BLOCK_LIB) $(BLOCK_LDLIBS).

BLOCK := $(B)/sim/block
BLOCK_LIB := $(BLOCK)/libblock.a
BLOCK_LDLIBS := -lstdc++ -lm -pthread

BLOCK_RTL := $(wildcard hardware/*.sv hardware/*.svh)
BLOCK_MODELS := all basic basic_only unlatched
BLOCK_MAKER := sim/block/model sim/block/speed.vlt

VERILATOR_INCLUDE = $(shell verilator --getenv VERILATOR_ROOT)/include
BLOCK_CXX = $(CXX) -std=gnu++20 -isystem $(VERILATOR_INCLUDE) -isystem $(VERILATOR_INCLUDE)/vltstd

$(BLOCK)/all.o $(BLOCK)/basic.o $(BLOCK)/basic_only.o: $(BLOCK)/%.o: $(BLOCK_RTL) $(BLOCK_MAKER)
	sim/block/model $* hardware $(BLOCK) -O2

$(BLOCK)/unlatched.o: $(BLOCK_RTL) $(BLOCK_MAKER) sim/block/mutate sim/block/mutations
	sim/block/mutate unlatched $(BLOCK)/unlatched-rtl
	sim/block/model unlatched $(BLOCK)/unlatched-rtl $(BLOCK) -O1

$(BLOCK)/verilated.o: sim/block/model
	@mkdir -p $(@D)
	cat $(patsubst %,$(VERILATOR_INCLUDE)/verilated%.cpp,_threads _timing) \
		$(VERILATOR_INCLUDE)/verilated.cpp >$(@:.o=.cc)
	$(BLOCK_CXX) -w -c -o $@ $(@:.o=.cc)

$(BLOCK)/block.o: sim/block/block.cpp sim/block/block.h $(BLOCK_MODELS:%=$(BLOCK)/%.o)
	$(BLOCK_CXX) -O2 -Wall -Wextra $(WERROR_FLAG) $(BLOCK_MODELS:%=-isystem $(BLOCK)/%.model) -c -o $@ $<

$(BLOCK_LIB): $(patsubst %,$(BLOCK)/%.o,block verilated $(BLOCK_MODELS))
	rm -f $@
	$(AR) rcs $@ $^
