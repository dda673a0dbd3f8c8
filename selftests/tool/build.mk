# SPDX-License-Identifier: GPL-2.0-or-later

JUDGING_UNITS := $(addprefix $(B)/selftests/tool/,attribution_test course_test)
TOOL_UNITS := $(addprefix $(B)/selftests/tool/,claim_test gate_test process_test) $(JUDGING_UNITS)
QUICK_TESTS += $(addprefix selftests/tool/,commands.sh contracts.sh evidence.sh judgement.sh \
	overwrite.sh reports.sh scenarios.sh untidy.sh) $(TOOL_UNITS)
QUICK_TESTS += selftests/tool/bidi.sh
QUICK_TESTS += $(addprefix selftests/tool/,baseline.sh measured.sh suspects.sh targets.sh)
BENCHES += selftests/tool/baseline_bench
BENCH_NEEDS += $(B)/pcie-gate $(B)/refdev
# selftests/guest/sound.sh runs live.sh.
TESTS += selftests/tool/scenarios-guest.sh
TEST_NEEDS += $(B)/sanitized/pcie-gate $(B)/pcie-gate $(B)/refdev $(TOOL_UNITS)

$(JUDGING_UNITS): selftests/tool/synthetic.c selftests/tool/synthetic.h
$(TOOL_UNITS): $(B)/%: %.c $(B)/sanitized/libpcie-gate.a $(HARNESS)
	@mkdir -p $(@D)
	$(CC) $(TOOL_CFLAGS) $(HARNESS_CFLAGS) $(SANITIZE) -o $@ $(filter %.c,$^) $(filter %.a,$^) $(TOOL_LIBS)
