#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The manual builds without a warning, and has a man page for every command.

. selftests/lib/tap.sh

html_builds() {
	exits 0 make -s html B="$tmp"
	[ ! -s "$tmp/err" ]
	for page in Documentation/ABI/testing/*; do
		grep -qF "${page##*/}" "$tmp/html/abi.html"
	done
}

a_warning_fails_the_build() {
	mkdir -p "$tmp/tree/Documentation" "$tmp/tree/userspace"
	cp Makefile "$tmp/tree"
	cp userspace/build.mk "$tmp/tree/userspace"
	cp Documentation/build.mk Documentation/conf.py "$tmp/tree/Documentation"
	# shellcheck disable=SC2016
	printf 'Title\n=====\n\nSee :doc:`missing`.\n' >"$tmp/tree/Documentation/index.rst"
	exits 2 make -s -C "$tmp/tree" html
	says "unknown document"
}

every_command_has_a_man_page() {
	exits 0 make -s man B="$tmp"
	[ -s "$tmp/man/pcie-gate.1" ]
	commands=$(build/pcie-gate --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
	[ -n "$commands" ]
	for command in $commands; do
		# The page of pcie-gate itself may cover the default command.
		[ "$command" = summary ] || ls "$tmp/man/pcie-gate-$command.1"
	done
	ls "$tmp/man/pcie-gate-contract.5" "$tmp/man/pcie-gate-evidence.5"
}

check "the manual builds without a warning" html_builds
check "a warning fails the build" a_warning_fails_the_build
check "every command has a man page" every_command_has_a_man_page
tap_done
