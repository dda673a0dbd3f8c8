# SPDX-License-Identifier: GPL-2.0-or-later

QUICK_TESTS += selftests/predict/link.sh selftests/predict/compute.sh
TEST_NEEDS += $(B)/sanitized/pcie-gate $(B)/refdev
