# SPDX-License-Identifier: GPL-2.0-or-later
#
# compare, experiment and the tutorial.

EXPERIMENT_OBJ := $(B)/selftests/experiment
EXPERIMENT_TESTS := $(EXPERIMENT_OBJ)/statistics_test $(EXPERIMENT_OBJ)/calibration_test

$(EXPERIMENT_TESTS): $(EXPERIMENT_OBJ)/%: selftests/experiment/%.c $(B)/sanitized/libpcie-gate.a \
		$(HARNESS)
	@mkdir -p $(@D)
	$(CC) $(TOOL_CFLAGS) $(HARNESS_CFLAGS) -Wno-missing-field-initializers $(SANITIZE) \
		-o $@ $(filter-out %.h,$^) $(TOOL_LIBS)

QUICK_TESTS += $(EXPERIMENT_TESTS) $(addprefix selftests/experiment/,perf-stat.sh perf-forms.sh \
	compare.sh plan.sh plain.sh outcomes.sh runs.sh tutorial.sh)
TESTS += selftests/experiment/guest.sh
TEST_NEEDS += $(EXPERIMENT_TESTS) $(B)/sanitized/pcie-gate $(B)/pcie-gate $(B)/refdev
