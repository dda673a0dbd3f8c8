#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Completion reads the tool's --help, so a change in its layout would break it unnoticed.

. selftests/lib/tap.sh
. userspace/completion.bash

# offers WORD...: prints the completions of the last one.
offers() {
	COMP_WORDS=(build/pcie-gate "$@")
	COMP_CWORD=$#
	_pcie_gate build/pcie-gate "${COMP_WORDS[-1]}"
	echo "${COMPREPLY[*]}"
}

# completes EXPECTED WORD...
completes() {
	exits 0 offers "${@:2}"
	diff <(echo "$1") "$tmp/out"
}

every_command() {
	local commands

	commands=$(offers "")
	[[ $commands == *watch* && $commands == *record* && $commands == *check* ]]
	for command in $commands; do
		exits 0 build/pcie-gate "$command" --help
		completes --help "$command" --hel
	done
}

files_otherwise() {
	completes "" check ""
	completes "" check contract.ini --evidence ""
	completes "" record -- ls --hel
	completes "" no-such-command --hel
}

check "a command" completes size si
check "an option of the tool" completes --version --v
check "an option of a command" completes --payload size --rate 16GB/s --pa
check "an option after an operand" completes --evidence check contract --ev
check "a subcommand" completes roofline predict ro
check "an option of a subcommand" completes --intensity predict roofline --int
check "every command that it offers exists, and has its options" every_command
check "operands, values and the workload are left to the shell" files_otherwise
tap_done
