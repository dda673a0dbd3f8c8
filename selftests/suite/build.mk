# SPDX-License-Identifier: GPL-2.0-or-later

QUICK_TESTS += $(addprefix selftests/suite/,file.sh page.sh verdict.sh)
TESTS += selftests/suite/guest.sh
TEST_NEEDS += $(B)/sanitized/pcie-gate $(B)/pcie-gate $(B)/refdev
BENCHES += selftests/suite/growth_bench
BENCH_NEEDS += $(B)/pcie-gate $(B)/refdev
