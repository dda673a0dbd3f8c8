# SPDX-License-Identifier: GPL-2.0-or-later

TESTS += selftests/monitoring/watch.sh
TEST_NEEDS += userspace refdev
