# SPDX-License-Identifier: GPL-2.0-or-later
#
# Tests of the bus monitors, of build/replay and of the recorder for test benches.

MONITOR_TESTS := $(B)/selftests/monitors
MONITOR_NEEDS := $(MONITOR_TESTS)/traffic $(MONITOR_TESTS)/perf_evidence_bench $(B)/replay

QUICK_TESTS += selftests/monitors/inferred.sh selftests/monitors/structure.sh
TESTS += $(addprefix selftests/monitors/,random.sh replay.sh traces.sh example.sh)
TEST_NEEDS += $(MONITOR_NEEDS)
BENCHES += selftests/monitors/size_bench

$(MONITOR_TESTS)/traffic: $(wildcard selftests/monitors/*.[ch])
	@mkdir -p $(@D)
	$(CC) $(BASE_CFLAGS) $(CFLAGS) -o $@ $(filter %.c,$^)

$(MONITOR_TESTS)/perf_evidence_bench: hardware/example/perf_evidence_bench.sv $(MONITOR_RTL) \
		$(wildcard hardware/export/*) $(BLOCK)/verilated.o
	rm -rf $@.model
	mkdir -p $@.model
	verilator --cc --main --timing --output-split 0 --Mdir $@.model -y hardware \
		-y hardware/monitors -y hardware/export $<
	cat $@.model/*.cpp >$@.model/whole.cc
	$(BLOCK_CXX) -c -o $@.o $@.model/whole.cc
	$(CXX) -o $@ $@.o $(BLOCK)/verilated.o -pthread

# What is too long for `make test`: every sample trace, planted faults, and more seeds.
.PHONY: test-monitors
test-monitors: $(MONITOR_NEEDS) $(B)/sanitized/pcie-gate
	selftests/monitors/traces.sh "$$PCIE_GATE_SAMPLES"
	selftests/monitors/faults.sh
	selftests/monitors/random.sh 2 3 4
