#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The seeds hold every input that once found a fault. None may find one again.

. selftests/lib/tap.sh

replay() {
	selftests/fuzz/seeds-of "$1" >"$tmp/seeds"
	xargs "build/sanitized/replay/$1" <"$tmp/seeds"
}

for source in selftests/fuzz/targets/*.c; do
	target=$(basename "$source" .c)
	check "$target survives its seeds" replay "$target"
done
tap_done
