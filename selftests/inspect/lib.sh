# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=sh
#
# Shared by the tests of inspect. Source it from the top of the tree.

# shellcheck source=selftests/tool/lib.sh
. selftests/tool/lib.sh

MACHINE=$PWD/build/selftests/inspect/machine
PASTES=$PWD/selftests/inspect/pastes
export MACHINE PASTES

# dump LINE...: a hex dump of those functions. See dump.awk.
dump() {
	printf '%s\n' "$@" | awk -f selftests/inspect/dump.awk
}

# inspect FILE [ADDR]: its JSON goes to $tmp/out.
inspect() {
	exits 0 "$GATE" inspect --json --lspci "$@"
}

# first FILTER: the jq FILTER holds for the first device.
first() {
	holds ".devices[0] | $1"
}

# agree EXACT PARTIAL: two results list the same devices, and PARTIAL states nothing else.
agree() {
	jq -n -e --slurpfile exact "$1" --slurpfile partial "$2" -f selftests/inspect/agree.jq
}
