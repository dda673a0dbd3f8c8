#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# A clean run on the debug kernel means something only if each of its checkers would
# have failed the run. So load a module that gives every one of them a reason.

. selftests/lib/tap.sh

faulty_module_fails() {
	vm=$PWD/selftests/vm
	kernel=$(sim/vm/kernel debug)
	cp -R selftests/rig/faulty "$tmp"
	cd "$tmp/faulty"
	make -s -C "$kernel/build" M="$PWD" modules
	exits 125 "$vm" --kernel debug --no-device --no-udev -- 'insmod faulty.ko'
	says "the command's status was 0"
}

# kept SED: pciehp's report, as changed by SED, is not passed over.
kept() {
	printf '<4>[ 1.0] %s\n' '' 'WARNING: possible circular locking dependency detected' \
		'irq/24-pciehp/40 is trying to acquire lock:' \
		'0 (&ctrl->reset_lock){.+.+}-{4:4}, at: pciehp_unconfigure_device+0x18d/0x21f' \
		'but task is already holding lock:' '0 (pci_rescan_remove_lock){+.+.}-{4:4}' \
		' kthread+0x291/0x2a0' ' </TASK>' | sed "$1" >"$tmp/report"
	awk -f sim/vm/pciehp-report.awk "$tmp/report" | cmp "$tmp/report" -
}

only_pciehp_is_passed_over() {
	exits 1 kept ''
	kept 's/reset_lock/lock/'
	kept 's/pci_rescan_remove_lock/lock/'
	kept 's/0x2a0/& [perf_evidence]/'
	kept 's/ kthread.*/BUG: another/'
	kept '/TASK/d'
}

check "only pciehp's own lockdep report is passed over" only_pciehp_is_passed_over
check "a faulty module fails the run" faulty_module_fails
check "lockdep finds locks taken in both orders" says "possible circular locking dependency"
check "UBSAN finds a shift that is too wide" says "UBSAN: shift-out-of-bounds"
check "KASAN finds a use after free" says "KASAN: slab-use-after-free"
check "kmemleak finds a leak" says "kmemleak: unreferenced object"
tap_done
