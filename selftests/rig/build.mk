# SPDX-License-Identifier: GPL-2.0-or-later

$(HARNESS):
	@selftests/rig/kernel-tools >/dev/null
