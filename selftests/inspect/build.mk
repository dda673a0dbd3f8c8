# SPDX-License-Identifier: GPL-2.0-or-later

INSPECT := $(B)/selftests/inspect
INSPECT_PROGRAMS := $(patsubst %,$(INSPECT)/%_test,paste link benchmark diagnosis host)

QUICK_TESTS += $(addprefix selftests/inspect/,samples.sh findings.sh text.sh bad-input.sh \
	sizing.sh measured.sh) $(INSPECT_PROGRAMS)
TESTS += $(addprefix selftests/inspect/guest.sh:,direct root-port switch)
TESTS += selftests/inspect/host.sh
TEST_NEEDS += $(B)/sanitized/pcie-gate $(B)/pcie-gate $(B)/refdev $(INSPECT_PROGRAMS) \
	$(INSPECT)/machine.hex $(INSPECT)/machine.txt
BENCHES += selftests/inspect/speed_bench
BENCH_NEEDS += $(B)/pcie-gate

$(INSPECT)/paste_test: selftests/inspect/damage.c selftests/inspect/damage.h
$(INSPECT_PROGRAMS): $(INSPECT)/%: selftests/inspect/%.c $(B)/sanitized/libpcie-gate.a $(HARNESS)
	@mkdir -p $(@D)
	$(CC) $(TOOL_CFLAGS) -Isim -Iselftests $(HARNESS_CFLAGS) $(SANITIZE) \
		-o $@ $(filter %.c,$^) $(filter %.a,$^) $(TOOL_LIBS)

$(INSPECT)/machine.hex: selftests/inspect/machine selftests/inspect/dump.awk
	@mkdir -p $(@D)
	awk -f selftests/inspect/dump.awk $< >$@

$(INSPECT)/machine.txt: $(INSPECT)/machine.hex
	lspci -F $< -vvv >$@ 2>/dev/null
