#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The driver must build cleanly for hosts that the guests do not cover. On a 32-bit one, a
# plain 64-bit division calls a helper that the kernel lacks, and the module will not load.

. selftests/lib/tap.sh

# builds_for ARCHITECTURE COMPILER-PREFIX MACHINE
builds_for() {
	folder=$(sim/vm/module --strict "$1")
	exits 0 "$2-readelf" --file-header "$folder/perf_evidence.ko"
	says "$3"
	exits 0 find "$folder" -name '*.ko' -exec "$2-nm" --undefined-only {} +
	says perf_pmu_register
	lacks divdi3
	lacks moddi3
	lacks divmoddi4
}

check "builds for arm64 without a warning" builds_for arm64 aarch64-linux-gnu AArch64
check "builds for i386 without a warning or a 64-bit division" builds_for i386 i686-linux-gnu 80386
tap_done
