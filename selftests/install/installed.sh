#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# usage: installed.sh packages | clone
#
# What is installed must work with the checkout gone. Everything goes into private folders:
# no package is installed on this machine, and the module is loaded only in the guest.

# The commands in single quotes are for the guest's shell.
# shellcheck disable=SC2016
. selftests/lib/tap.sh

checkout=$PWD
root="$tmp/root"
PATH=$PATH:/usr/sbin

make_packages() {
	make -s -C "$tmp/clone" deb
	cp "$tmp"/clone/build/deb/*.* "$tmp"
	for package in pcie-gate perf-evidence-dkms; do
		dpkg-deb --extract "$tmp/$package"_*.deb "$root"
		dpkg-deb --control "$tmp/$package"_*.deb "$tmp/$package"
	done
}

# Every other build is gcc's, so this one is clang's, and must give no warning either.
make_clone() {
	make -s -C "$tmp/clone" -j"$(nproc)" install DESTDIR="$root" PREFIX="$prefix" \
		CC=clang CFLAGS=-O0 WERROR=1
	readelf -p .comment "$root$prefix/bin/pcie-gate" | grep clang
	[ "$(find "$root" -type f ! -path "$root$prefix/*")" = "" ]
	[ "$(git -C "$tmp/clone" status --porcelain)" = "" ]
}

installs() {
	selftests/install/clone "$tmp/clone"
	"make_$1"
	rm -rf "$tmp/clone"
}

has_every_part() {
	cd "$root$prefix"
	ls share/man/man1/pcie-gate.1* share/bash-completion/completions/pcie-gate \
		share/pcie-gate/examples/*alerts* "$root$lib/udev/rules.d/60-perf_evidence.rules"
	grep "^ExecStart=$prefix/bin/pcie-gate " "$root$lib"/systemd/system/*.service
	grep '^g perf_evidence ' lib/sysusers.d/perf_evidence.conf
	echo '#include <perf_evidence.h>' | cc -Wall -Werror -fsyntax-only -Iinclude -xc -
	verilator --lint-only -y share/pcie-gate/rtl share/pcie-gate/rtl/perf_evidence.sv
}

packages_set_up() {
	grep 'systemd-sysusers .*perf_evidence.conf' "$tmp/pcie-gate/postinst"
	grep -x 'DKMS_NAME=perf_evidence' "$tmp/perf-evidence-dkms/postinst"
	grep -x 'DKMS_NAME=perf_evidence' "$tmp/perf-evidence-dkms/prerm"
}

judges_a_recording() {
	build/refdev --set tags=128 --record "$tmp/run.jsonl"
	cd "$tmp"
	exits 0 "$root$prefix/bin/pcie-gate" check "$contract" --evidence run.jsonl --json
	holds '.verdict == "pass" and .required_tags == 63'
}

# Under the kernel's real name DKMS might find a signing tool, and make a key on this machine.
dkms_builds() {
	mkdir "$tmp/dkms"
	dkms build "perf_evidence/$version" -k guest --no-depmod --dkmstree "$tmp/dkms" \
		--sourcetree "$root$prefix/src" --kernelsourcedir "$kdir" ||
		{ find "$tmp/dkms" -name make.log -exec cat {} + && false; }
	[ -s "$built/perf_evidence.ko" ]
}

owner_builds() {
	source=$root$prefix/src/perf_evidence-$version
	cp -R "$source/driver/example" "$tmp/owner"
	make -s -C "$kdir" M="$tmp/owner" PERF_EVIDENCE_INCLUDE="$source/driver/include" \
		KBUILD_EXTRA_SYMBOLS="$built/Module.symvers" modules
	modinfo -F depends "$tmp"/owner/*.ko | grep -x perf_evidence
}

# The commands of Documentation/install.rst. The guest then loads the signed module.
signs() {
	cd "$tmp"
	openssl req -new -x509 -newkey rsa:2048 -nodes -days 36500 -subj /CN=perf_evidence/ \
		-keyout mok.key -outform DER -out mok.pub
	"$kdir/scripts/sign-file" sha256 mok.key mok.pub "$built/perf_evidence.ko"
	modinfo -F signer "$built/perf_evidence.ko" | grep -x perf_evidence
}

# The guest loses this checkout too, and the runner's copies of the tool and the udev rule.
live_verdict() {
	cd "$tmp"
	exits 0 "$checkout/selftests/vm" --kernel "$kernel" --modules "$built" --no-driver \
		--set tags=128 -- "checkout='$checkout' prefix=root$prefix lib=root$lib"'
		set -e
		mount -t tmpfs gone "$checkout"
		rm /run/vm/bin/pcie-gate /run/vm/rules/60-perf_evidence.rules
		cp $lib/udev/rules.d/* /run/vm/rules
		cp -R $prefix /run/installed
		cd /run/installed
		udevadm control --reload
		insmod $MODULES/perf_evidence.ko
		udevadm settle
		bash -c ". share/bash-completion/completions/pcie-gate
			COMP_WORDS=(pcie-gate watch --device 0) COMP_CWORD=3
			_pcie_gate bin/pcie-gate 0
			[ \$COMPREPLY = $DEVICE ]"
		as-member bin/pcie-gate check share/pcie-gate/examples/contract.ini --json \
			--probe "refload --set depth=1 --cycles 1200000" -- refload --cycles 3000000'
	holds '.verdict == "pass" and .simulated and .rate_bytes_per_s > 16e9'
}

case ${1-} in
packages) prefix=/usr lib=/lib kernel=6.1 ;;
clone) prefix=/opt/gate lib=/opt/gate/lib kernel=6.12 ;;
*) echo "usage: $0 packages | clone" >&2 && exit 2 ;;
esac
kdir=$(sim/vm/kernel "$kernel")/build
version=$(build/pcie-gate --version | cut -d' ' -f2)
built=$tmp/dkms/perf_evidence/$version/guest/$(uname -m)/module
contract=$root$prefix/share/pcie-gate/examples/contract.ini

check "it installs from the $1" installs "$1"
check "every part is there, and the header and the RTL compile" has_every_part
check "the tool judges a recording" judges_a_recording
check "DKMS builds the module for $kernel" dkms_builds
if [ "$1" = packages ]; then
	check "lintian reports no error" lintian --fail-on error "$tmp"/*.changes
	check "the packages make the group and call DKMS" packages_set_up
	check "an owning driver builds against the installed module" owner_builds
else
	check "the module can be signed" signs
fi
check "in the guest it loads, and a member of the group gets a live verdict" live_verdict
tap_done
