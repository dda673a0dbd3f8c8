# SPDX-License-Identifier: GPL-2.0-or-later

QUICK_TESTS += selftests/limits/refusals.sh
TEST_NEEDS += userspace
