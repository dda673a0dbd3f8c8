#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# usage: kselftests.sh [KERNEL]
#
# The kselftests without the kernel's runner, which on the debug kernel takes longer than they do.
# Hot removal ends the boot, since it ends lockdep's checking: see faults.sh.

. selftests/guest/guest.sh
boot '' --topology root-port

programs=build/kselftest
check "the kselftests are built" [ -s $programs/kselftest-list.txt ]
for program in $(tr : / <$programs/kselftest-list.txt); do
	harness "$program"
done
programs=build/guest
harness fault_test -t hot_removal
tap_done
