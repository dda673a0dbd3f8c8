#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The tool builds without a warning on Debian 11, with gcc 10, glibc 2.31 and json-c 0.15, and
# there gives the results that it gives here.

. selftests/lib/tap.sh

built=build/debian11
fixtures=selftests/stability/fixtures
libraries=$(grep -oE ':[a-z0-9-]+:' userspace/build.mk | tr -d :)

release_fetch() (
	set -eu
	. sim/vm/cache.sh
	entry=debian11-$(echo "$libraries" | cache_key -)
	cache_fill "$entry" "Unpacking Debian 11's compiler and libraries" unpack
	echo "$cache/$entry"
)

unpack() {
	release_select bullseye "$(dpkg --print-architecture)"
	# shellcheck disable=SC2086
	release_unpack gcc libc6-dev make pkg-config $libraries
	rm -r apt
}

there() {
	sim/vm/release "$release" "$@"
}

builds() {
	there make -s -j"$(nproc)" userspace B=$built CC=gcc WERROR=1
	readelf -p .comment $built/pcie-gate | grep 'Debian 10\.'
}

# agrees STATUS ARGUMENT...
agrees() {
	status=$1
	shift
	for form in '' --json; do
		exits "$status" build/pcie-gate "$@" $form
		mv "$tmp/out" "$tmp/here"
		exits "$status" there $built/pcie-gate "$@" $form
		diff "$tmp/here" "$tmp/out"
	done
}

release=$(release_fetch) || exit
check "it builds" builds
check "check agrees" agrees 3 check $fixtures/contract.ini --evidence $fixtures/run.jsonl \
	--at 2027-01-01
check "predict agrees" agrees 0 predict link --evidence $fixtures/run.jsonl --set tags=32
check "inspect agrees" agrees 0 inspect --lspci $fixtures/lspci.txt
check "compare agrees" agrees 0 compare $fixtures/perf-a.txt --vs $fixtures/perf-b.txt
tap_done
