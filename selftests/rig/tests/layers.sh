#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The folders of userspace/ stay apart only while lint fails on an include that crosses them.

. selftests/lib/tap.sh

table=userspace/layers

# includes STATUS FOLDER HEADER: the verdict on a file in FOLDER that includes HEADER.
includes() {
	mkdir -p "$tmp/userspace/$2"
	echo "#include $3" >"$tmp/userspace/$2/file.c"
	exits "$1" awk -f selftests/rig/layers.awk "$table" "$tmp/userspace/$2/file.c"
}

allowed() {
	for header in '"gate/run.h"' '"base/util.h"' '"pcie/link.h"' '"perf_evidence.h"' \
		'<sys/stat.h>'; do
		includes 0 gate "$header"
	done
}

# refused FOLDER HEADER MESSAGE
refused() {
	includes 1 "$1" "$2"
	says "$3"
}

cycle() {
	table=$tmp/layers
	printf '%s\n' base: 'os: print' 'print: os' >"$table"
	refused os '"print/text.h"' "print is not a row above"
}

fails_lint() {
	includes 1 base '"cli/options.h"'
	exits 1 selftests/rig/lint "$tmp/userspace/base/file.c"
	says "FAIL layers"
}

check "its own folder, base and its row are allowed" allowed
check "an upward include is refused" refused measure '"gate/run.h"' "may not include gate/"
check "so is one in angle brackets" refused measure '<gate/run.h>' "may not include gate/"
check "so is one with no folder" refused gate '"run.h"' 'as "folder/file.h"'
check "so is one through .." refused measure '"../gate/run.h"' 'as "folder/file.h"'
check "a new folder needs a row" refused extra '"base/util.h"' "extra/ has no row"
check "the table can hold no cycle" cycle
check "lint runs this check" fails_lint
tap_done
