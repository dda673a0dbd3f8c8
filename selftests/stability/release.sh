#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# A chip cannot be upgraded, and a lab upgrades its driver and its tool on different days. So
# each block must work with each driver and each tool, of the last release and of today.

RELEASE=f49c102
old=build/release/$RELEASE
. selftests/lib/tap.sh

# passes TREE
passes() {
	exits 0 "$1/build/pcie-gate" check selftests/tool/fixtures/contract.ini --json \
		--interval 50ms --probe 'refload --set depth=1 --cycles 400000' -- refload --cycles 1500000
	holds '.verdict == "pass" and (.rate_bytes_per_s / 29.22e9 - 1 | fabs) < 0.02'
}

# in_guest MODULES
in_guest() (
	set -e
	for driver in released today; do
		insmod "$1/$driver/perf_evidence.ko"
		for tree in $old .; do
			echo "the driver $driver, with the programs in $tree"
			passes "$tree"
			"$tree/build/guest/compete" 500
		done
		rmmod perf_evidence
	done
)

if [ -n "${MODULES-}" ]; then
	in_guest "$1"
	exit
fi

release_builds() {
	if [ ! -d $old ]; then
		mkdir -p $old.partial
		git archive $RELEASE | tar -x -C $old.partial
		mv $old.partial $old
	fi
	$old/selftests/rig/setup vm
	make -s -j"$(nproc)" -C $old userspace refdev build/guest/compete
}

# The release's bench and example, with today's block.
example_counts() {
	cp $old/hardware/example/*.sv $old/selftests/block/example_test.sv $old/selftests/block/bus.svh \
		"$tmp"
	sim/block/model "$tmp/example_test.sv" hardware "$tmp" -O0
	g++ -o "$tmp/example" "$tmp/example_test.o" build/sim/block/verilated.o -pthread
	exits 0 "$tmp/example"
	says 'ok 1 '
}

# mixes NAME TREE KERNEL-PROGRAM: that tree's guest, which holds its block.
mixes() {
	modules=$PWD/build/release/modules-$1
	kdir=$("$2/$3" 6.12)/build
	make -s -j"$(nproc)" -C $old module KDIR="$kdir" MODULE_DIR="$modules/released"
	make -s -j"$(nproc)" module KDIR="$kdir" MODULE_DIR="$modules/today"
	"$2/selftests/vm" --kernel 6.12 --modules "$modules/today" --no-driver --no-udev \
		--set tags=128 -- "$0" "$modules"
}

unset MAKEFLAGS MFLAGS MAKELEVEL
check "the release builds" release_builds
check "its RTL example counts with today's block" example_counts
check "today's block passes, with no torn snapshot, under each driver and tool" \
	mixes today . sim/vm/kernel
check "so does the released block" mixes released $old selftests/rig/kernel
tap_done
