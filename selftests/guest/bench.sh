#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# What reading costs, and the full run of competing snapshots.

. selftests/guest/guest.sh
boot attach_test --no-udev --timeout 7200
set -e

echo "$DEVICE" >$driver/unbind
insmod "$programs/$kernel/attach_test.ko"
$programs/cost
$programs/compete 100000
