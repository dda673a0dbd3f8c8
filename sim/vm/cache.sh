# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=sh
#
# Kernels and other Debian packages, unpacked in a cache outside the checkout and
# never installed. Source it from a script that runs under "set -e".
#
# An entry is a folder. It is filled under a lock and renamed into place, so one
# that exists is complete. Delete an entry to have it fetched afresh.

cache=$(realpath -m "${PERF_EVIDENCE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/perf_evidence}")

die() {
	echo "${0##*/}: $*" >&2
	exit 2
}

# cache_fill ENTRY WHAT COMMAND...: unless ENTRY exists, says WHAT and runs COMMAND in
# an empty folder, which becomes ENTRY.
cache_fill() {
	[ ! -d "$cache/$1" ] || return 0
	mkdir -p "$cache"
	(
		entry=$cache/$1
		if ! flock -n 9; then
			echo "Waiting for another process to fill $entry" >&2
			flock 9
		fi
		[ ! -d "$entry" ] || exit 0
		echo "$2 into $entry" >&2
		shift 2
		rm -rf "$entry.partial"
		mkdir "$entry.partial"
		cd "$entry.partial" || exit
		# The caller's make variables are not meant for the kernel's build.
		unset MAKEFLAGS MFLAGS MAKELEVEL CFLAGS CPPFLAGS LDFLAGS
		"$@" >&2 </dev/null
		mv "$entry.partial" "$entry"
	) 9>"$cache/$1.lock"
}

# cache_key FILE...: a short name for their contents.
cache_key() {
	cat "$@" | sha256sum | cut -c1-12
}

# package_dependency PACKAGE PATTERN: its first dependency whose name matches.
package_dependency() {
	apt-cache show --no-all-versions "$1" 2>/dev/null | sed -n 's/^Depends: //p' |
		tr ',|' '[\n*]' | awk '{ print $1 }' | grep -m1 -E "$2" ||
		die "apt does not know $1. It needs Debian 12's main and security" \
			"sources, and then apt-get update."
}

# package_unpack PACKAGE [TAR-ARGUMENT]...: into the current folder.
package_unpack() {
	package=$1
	shift
	apt-get -qq -o APT::Sandbox::User="$(id -un)" -o Acquire::Retries=3 download "$package" ||
		die "cannot download $package. Check the network, and run apt-get update."
	dpkg-deb --fsys-tarfile "$package"_*.deb >package.tar
	tar -xf package.tar --no-same-owner "$@"
	rm package.tar "$package"_*.deb
}

# release_select SUITE ARCHITECTURE: from here on apt sees only that release, on the mirror
# that this machine takes Debian from. Its state is in apt/ of the current folder.
release_select() {
	# shellcheck disable=SC2016
	mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
	[ -n "$mirror" ] || die "apt knows no mirror of Debian: run apt-get update"
	mkdir -p apt/lists/partial apt/archives/partial apt/empty
	: >apt/status
	echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $1 main" \
		>apt/sources.list
	cat >apt/config <<-END
		Dir::State "$PWD/apt"; Dir::State::status "$PWD/apt/status"; Dir::Cache "$PWD/apt";
		Dir::Etc::SourceList "$PWD/apt/sources.list"; Dir::Etc::SourceParts "$PWD/apt/empty";
		APT::Architecture "$2"; APT::Architectures { "$2"; }; APT::Sandbox::User "$(id -un)";
		Acquire::Languages "none"; Acquire::Retries "3"; Debug::NoLocking "true";
	END
	export APT_CONFIG="$PWD/apt/config"
	apt-get -qq --error-on=any update || die "$mirror does not serve $1 for $2"
}

# release_unpack PACKAGE...: into usr/, with what they depend on and a shell's usual tools.
# No script of a package is run. See the program "release".
release_unpack() {
	apt-get -qq install --download-only --no-install-recommends "$@" bash coreutils dash \
		diffutils findutils grep mawk sed || die "cannot download $*"
	for part in bin sbin lib lib64; do
		mkdir -p "usr/$part"
		ln -s "usr/$part" "$part"
	done
	for package in apt/archives/*.deb; do
		dpkg-deb --fsys-tarfile "$package" | tar -x --no-same-owner --keep-directory-symlink \
			--exclude=./usr/share/doc --exclude=./usr/share/locale --exclude=./usr/share/man
		rm "$package"
	done
	ln -s mawk usr/bin/awk
}

source_unpack() {
	package_unpack linux-source-6.12 ./usr/src
	mv usr/src/linux-source-6.12.tar.xz .
	rm -r usr
	# A third of the tree is the register lists of one family of graphics cards.
	tar -xf linux-source-6.12.tar.xz -I 'xz -T0' --no-same-owner --strip-components=1 \
		--exclude='*/drivers/gpu/drm/amd/include' --exclude='*/Documentation/devicetree'
	rm linux-source-6.12.tar.xz
}

# Provides $cache/linux-source.
source_fetch() {
	cache_fill linux-source "Unpacking the source of Linux 6.12" source_unpack
}
