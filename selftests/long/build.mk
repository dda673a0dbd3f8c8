# SPDX-License-Identifier: GPL-2.0-or-later

STRETCH := $(B)/selftests/long/stretch

$(STRETCH): selftests/long/stretch.c $(TOOL_LIB)
	@mkdir -p $(@D)
	$(CC) $(TOOL_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(TOOL_LIBS)

QUICK_TESTS += selftests/long/dip.sh
TEST_NEEDS += $(STRETCH) userspace
BENCHES += selftests/long/bench
BENCH_NEEDS += $(STRETCH) userspace
