# SPDX-License-Identifier: GPL-2.0-or-later

TOOL_UNITS := $(addprefix $(B)/selftests/tool/,claim_test gate_test process_test)
TESTS += $(addprefix selftests/tool/,commands.sh contracts.sh evidence.sh judgement.sh reports.sh \
	overwrite.sh scenarios.sh scenarios-guest.sh live.sh:6.1 live.sh:6.12) $(TOOL_UNITS)
TEST_NEEDS += $(B)/sanitized/pcie-gate $(B)/pcie-gate $(B)/refdev $(TOOL_UNITS)

$(TOOL_UNITS): $(B)/%: %.c $(B)/sanitized/libpcie-gate.a $(HARNESS)
	@mkdir -p $(@D)
	$(CC) $(TOOL_CFLAGS) $(HARNESS_CFLAGS) $(SANITIZE) -o $@ $(filter %.c %.a,$^) $(TOOL_LIBS)
