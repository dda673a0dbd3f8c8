# SPDX-License-Identifier: GPL-2.0-or-later
#
# The reference device, and the program that drives it from the guest.

REFDEV_CFLAGS = $(TOOL_CFLAGS) -Isim
REFDEV_OBJ := $(B)/sim/refdev
REFDEV_PARTS := config_space control link measure model pace proxy read_path reader recorder \
	refdev server settings value workload
REFDEV_LIB := $(REFDEV_OBJ)/librefdev.a
# What a program that holds a reference device needs, and is linked with.
REFDEV_NEEDS = $(REFDEV_LIB) $(BLOCK_LIB) $(TOOL_LIB)
REFDEV_LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(BLOCK_LDLIBS) $(TOOL_LIBS)

define REFDEV_COMPILE
@mkdir -p $(@D)
$(CC) $(REFDEV_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
endef

.PHONY: refdev
refdev: $(B)/refdev $(B)/refload

$(REFDEV_OBJ)/%.o: sim/refdev/%.c
	$(REFDEV_COMPILE)

$(REFDEV_LIB): $(REFDEV_PARTS:%=$(REFDEV_OBJ)/%.o)
	@rm -f $@
	$(AR) qcs $@ $^

$(B)/refdev: $(REFDEV_OBJ)/main.o $(REFDEV_NEEDS)
	$(REFDEV_LINK)

$(B)/refload: $(REFDEV_OBJ)/refload.o $(REFDEV_OBJ)/mailbox.o $(TOOL_LIB)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^

-include $(wildcard $(REFDEV_OBJ)/*.d)
