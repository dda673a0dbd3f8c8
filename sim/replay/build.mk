# SPDX-License-Identifier: GPL-2.0-or-later
#
# build/replay. It compiles each shape of monitor on first use, from and into build/replay.kit,
# which is made anew whenever the RTL changes.

REPLAY_OBJ := $(B)/sim/replay
REPLAY_KIT := $(B)/replay.kit
REPLAY_TOOLS := sim/replay/model sim/replay/shape.cpp sim/replay/top.h sim/block/speed.vlt
MONITOR_RTL := $(BLOCK_RTL) $(wildcard hardware/monitors/*)

.PHONY: replay
replay: $(B)/replay

$(REPLAY_OBJ)/%.o: sim/replay/%.c
	$(REFDEV_COMPILE)

$(REPLAY_OBJ)/verilated.o:
	@mkdir -p $(@D)
	cat $(VERILATOR_INCLUDE)/verilated_threads.cpp $(VERILATOR_INCLUDE)/verilated.cpp >$(@:.o=.cc)
	$(BLOCK_CXX) -w -fPIC -c -o $@ $(@:.o=.cc)

$(REPLAY_KIT)/model: $(MONITOR_RTL) $(REPLAY_TOOLS) $(REPLAY_OBJ)/verilated.o
	rm -rf $(@D)
	mkdir -p $(@D)
	cp --parents $(MONITOR_RTL) $(@D)
	cp $(REPLAY_OBJ)/verilated.o $(REPLAY_TOOLS) $(@D)

$(B)/replay: $(patsubst %.c,$(B)/%.o,$(wildcard sim/replay/*.c)) $(TOOL_LIB) $(REPLAY_KIT)/model
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o %.a,$^) $(TOOL_LIBS) -ldl

-include $(wildcard $(REPLAY_OBJ)/*.d)
