# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
#
# Bash completion for pcie-gate. Commands and options come from its --help, so they are
# always those of the installed version.

# _pcie_gate_section TITLE: the lines of that section of the help on standard input.
_pcie_gate_section() {
	sed -n "/^$1:\$/,/^\$/s/^  *//p"
}

# Each as "--name VALUE", or as "--name" if it takes none.
_pcie_gate_options() {
	_pcie_gate_section Options | sed -nE 's/^(-., )?(--[a-z0-9-]+( [A-Z][^ ]*)?).*/\2/p'
}

# _pcie_gate_words HELP: what may be typed at the cursor. Nothing leaves it to file names.
_pcie_gate_words() {
	local before=${COMP_WORDS[COMP_CWORD - 1]} options

	options=$(_pcie_gate_options <<<"$1")
	if [[ $before == --device ]]; then
		compgen -G '/sys/bus/pci/devices/*/perf_evidence' | cut -d/ -f6
	elif grep -q -- "^$before " <<<"$options"; then
		return
	elif [[ ${COMP_WORDS[COMP_CWORD]} == -* ]]; then
		cut -d' ' -f1 <<<"$options"
	elif ((COMP_CWORD == 1)); then
		_pcie_gate_section Commands <<<"$1" | cut -d' ' -f1
	elif ((COMP_CWORD == 2)); then
		_pcie_gate_section Usage <<<"$1" | cut -d' ' -f3 | grep -xE '[a-z]+' | sort -u
	fi
}

_pcie_gate() {
	local command=() help

	COMPREPLY=()
	# The workload follows "--".
	[[ " ${COMP_WORDS[*]:1:COMP_CWORD-1} " != *" -- "* ]] || return 0
	if ((COMP_CWORD > 1)) && [[ ${COMP_WORDS[1]} != -* ]]; then
		command=("${COMP_WORDS[1]}")
	fi
	# A subcommand, as in "predict link", may have options of its own.
	if ((COMP_CWORD > 2)) && [[ ${COMP_WORDS[2]} =~ ^[a-z]+$ ]]; then
		command+=("${COMP_WORDS[2]}")
	fi
	help=$("$1" "${command[@]}" --help 2>/dev/null)
	mapfile -t COMPREPLY < <(compgen -W "$(_pcie_gate_words "$help")" -- "$2")
}

complete -o bashdefault -o default -F _pcie_gate pcie-gate
