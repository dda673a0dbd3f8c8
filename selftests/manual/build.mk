# SPDX-License-Identifier: GPL-2.0-or-later

QUICK_TESTS += selftests/manual/sphinx.sh
TEST_NEEDS += userspace
