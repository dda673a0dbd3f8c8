# SPDX-License-Identifier: GPL-2.0-or-later

TESTS += $(addprefix selftests/tool/,commands.sh contracts.sh evidence.sh judgement.sh reports.sh \
	scenarios.sh scenarios-guest.sh live.sh:6.1 live.sh:6.12) $(B)/selftests/tool/gate_test
TEST_NEEDS += $(B)/sanitized/pcie-gate $(B)/pcie-gate $(B)/refdev $(B)/selftests/tool/gate_test

$(B)/selftests/tool/gate_test: selftests/tool/gate_test.c $(B)/sanitized/libpcie-gate.a $(HARNESS)
	@mkdir -p $(@D)
	$(CC) $(TOOL_CFLAGS) $(HARNESS_CFLAGS) $(SANITIZE) -o $@ $(filter %.c %.a,$^) $(TOOL_LIBS)
