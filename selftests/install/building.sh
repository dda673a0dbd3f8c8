#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# What someone meets who builds the tool with another compiler, or on another distribution.

. selftests/lib/tap.sh

unset WERROR

warnings_stop_only_the_tests() {
	exits 0 make -n userspace B="$tmp/build"
	says -Wextra
	lacks -Werror
	exits 0 make -n userspace B="$tmp/build" WERROR=1
	says -Werror
}

missing_libraries_are_named() {
	exits 2 env PKG_CONFIG_LIBDIR="$tmp" PKG_CONFIG_PATH= make -s userspace B="$tmp/build"
	says "On Debian: apt-get install libjson-c-dev libpci-dev"
	says "On Fedora: dnf install json-c-devel pciutils-devel"
}

check "a warning is an error only with WERROR=1" warnings_stop_only_the_tests
check "missing libraries are named as Debian and Fedora name them" missing_libraries_are_named
tap_done
