# SPDX-License-Identifier: GPL-2.0-or-later

QUICK_TESTS += selftests/manual/messages.sh selftests/manual/sphinx.sh selftests/manual/tables.sh
TEST_NEEDS += userspace
