#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# What reading costs, and the full run of competing snapshots.

. selftests/guest/guest.sh
boot '' --no-udev --timeout 7200
set -e

echo "Bound:"
$programs/cost
$programs/compete "${argument:-100000}"

echo "Beside an owner:"
vm-bind pci-stub "$DEVICE"
echo "$DEVICE@0+0" >$driver/attach
$programs/cost
