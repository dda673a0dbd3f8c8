# SPDX-License-Identifier: GPL-2.0-or-later
#
# Tests of the driver that need the reference device. Each script is one boot.

GUEST_PROGRAMS := $(addprefix $(B)/guest/,load_test pause_test fault_test compete agree cost \
	beside_test irqs_test user_driver)
GUEST_OBJECTS := $(addprefix $(B)/guest/,device.o readers.o command.o)
GUEST_HEADERS := $(wildcard selftests/guest/*.h selftests/kselftest/*.h) uapi/perf_evidence.h
GUEST_COMPILE = $(CC) $(CFLAGS) $(BASE_CFLAGS) $(KSELFTEST_HARNESS_WARNINGS) $(HARNESS_CFLAGS) \
	-Iselftests -pthread

SOAK_TESTS += selftests/guest/faults.sh:rt:1000
QUICK_TESTS += selftests/guest/abi.sh
TESTS += $(addprefix selftests/guest/,sound.sh:6.1 sound.sh:6.12 binding.sh mutants.sh \
	faults.sh:6.1 faults.sh:6.12 faults.sh:rt)
DEBUG_TESTS += $(addprefix selftests/guest/,faults.sh binding.sh kselftests.sh)
TESTS += $(addprefix selftests/guest/,beside.sh neighbour.sh)
DEBUG_TESTS += $(addprefix selftests/guest/,beside.sh beside.sh:debug:removal)
KERNEL_TESTS := $(addprefix selftests/rig/tests/kselftests.sh:,5.10 6.1 6.12 newest 686) \
	$(addprefix selftests/guest/,beside.sh:newest virtual.sh)
GUEST_NEEDS += $(GUEST_PROGRAMS)
BENCHES += selftests/guest/bench.sh
BENCH_NEEDS += $(B)/guest/cost $(B)/guest/compete

.PHONY: test-kernels
test-kernels: test-needs
	@selftests/rig/run-tests $(B)/test-kernels-logs $(KERNEL_TESTS)

$(B)/guest/device.o: selftests/kselftest/device.c
$(B)/guest/readers.o: selftests/guest/readers.c
$(B)/guest/command.o: selftests/guest/command.c
$(GUEST_OBJECTS): $(GUEST_HEADERS)
	@mkdir -p $(@D)
	$(GUEST_COMPILE) -c -o $@ $(filter %.c,$^)

$(GUEST_PROGRAMS): $(B)/guest/%: selftests/guest/%.c $(GUEST_OBJECTS) $(HARNESS)
	$(GUEST_COMPILE) -o $@ $< $(GUEST_OBJECTS)
