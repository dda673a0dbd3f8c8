#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# A clean run on the debug kernel means something only if each of its checkers would
# have failed the run. So load a module that gives every one of them a reason.

. selftests/lib/tap.sh

faulty_module_fails() {
	vm=$PWD/selftests/vm
	kernel=$(selftests/rig/kernel debug)
	cp -R selftests/rig/faulty "$tmp"
	cd "$tmp/faulty"
	make -s -C "$kernel/build" M="$PWD" modules
	exits 125 "$vm" --kernel debug --no-device --no-udev -- 'insmod faulty.ko'
	says "the command's status was 0"
}

check "a faulty module fails the run" faulty_module_fails
check "lockdep finds locks taken in both orders" says "possible circular locking dependency"
check "UBSAN finds a shift that is too wide" says "UBSAN: shift-out-of-bounds"
check "KASAN finds a use after free" says "KASAN: slab-use-after-free"
check "kmemleak finds a leak" says "kmemleak: unreferenced object"
tap_done
