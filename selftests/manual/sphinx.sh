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

# small_manual PAGE README: a tree whose manual is that one line, and whose README is the other.
small_manual() {
	mkdir -p "$tmp/tree/Documentation" "$tmp/tree/userspace"
	cp Makefile dkms.conf "$tmp/tree"
	cp userspace/build.mk "$tmp/tree/userspace"
	cp Documentation/build.mk Documentation/conf.py "$tmp/tree/Documentation"
	printf 'Title\n=====\n\n%s\n' "$1" >"$tmp/tree/Documentation/index.rst"
	printf '%s\n' "$2" >"$tmp/tree/README.md"
}

# shellcheck disable=SC2016
a_dead_link_fails_the_build() {
	small_manual 'See ``userspace/build.mk``.' '[It](Documentation/index.rst#title) `userspace/`'
	exits 0 make -s -C "$tmp/tree" html
	small_manual 'See `it <index.rst>`_.' ''
	exits 2 make -s -C "$tmp/tree" html
	says "index.rst is not in the built manual"
	small_manual 'See :doc:`missing` and ``userspace/gone.c``.' \
		'[A](Documentation/gone.rst), [B](Documentation/index.rst#gone), `sim/gone`'
	exits 2 make -s -C "$tmp/tree" html
	says "unknown document"
	for gone in userspace/gone.c Documentation/gone.rst Documentation/index.rst#gone sim/gone; do
		says "there is no $gone"
	done
}

sources_name_pages_that_exist() {
	grep -rhoE 'Documentation/[a-z/-]*\.rst' driver hardware sim uapi userspace >"$tmp/pages"
	sort -u "$tmp/pages" | xargs ls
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
check "a dead link fails the build, in a page or the README" a_dead_link_fails_the_build
check "the sources name only pages that exist" sources_name_pages_that_exist
check "every command has a man page" every_command_has_a_man_page
tap_done
