# SPDX-License-Identifier: GPL-2.0-or-later

QUICK_TESTS += selftests/monitors/inferred.sh
