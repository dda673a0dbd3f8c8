#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# DKMS must pass over a kernel that is too old and say why, and must try any other.

. selftests/lib/tap.sh

version=$(sed -n 's/^PACKAGE_VERSION="\(.*\)"/\1/p' dkms.conf)
selftests/rig/setup install || exit
mkdir -p "$tmp/dkms" "$tmp/perf_evidence-$version" "$tmp/headers/include"
cp dkms.conf "$tmp/perf_evidence-$version"

# build RELEASE: of a module with no source, which DKMS finds out only if it tries.
build() {
	dkms build "perf_evidence/$version" -k "$1" --no-depmod --dkmstree "$tmp/dkms" \
		--sourcetree "$tmp" --kernelsourcedir "$tmp/headers"
}

skips() {
	exits 77 build "$1"
	says "needs Linux 5.10 or later, so it is not built for $1"
}

tries() {
	exits 8 build "$1"
	says "does not appear to have module source"
	lacks "5.10 or later"
}

check "Linux 4.18 is skipped, with the reason" skips 4.18.0-553.el8.x86_64
check "so is 5.4" skips 5.4.0-216-generic
check "5.10 is tried" tries 5.10.0.test
tap_done
