# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=sh disable=SC2154
#
# Part of sim/vm/run, whose variables it uses: brings everything up to date and packs
# the initramfs. Its folder /vm becomes /run/vm in the guest. Programs are copied there so
# that they start quickly, any user can reach them, and a rebuild cannot disturb a guest.

image_build() {
	"$vm/setup" vm || die "the packages are not in place"
	kernel_folder=$("$vm/kernel" "$kernel") || die "kernel $kernel is not in place"
	tools=$("$vm/guest-tools" "$kernel_folder") || die "the guest's tools are not in place"
	image=$work/image
	mkdir -p "$image/vm/bin" "$image/vm/modules" "$image/vm/rules" "$image/boot"

	image_add_programs
	image_add_driver
	image_describe >"$image/vm/settings"
	cp -R "$vm/guest/." "$work/command" "$work/devices" "$tools/busybox" "$image/vm"
	cp -R "$kernel_folder/modules/." "$tools/awake.ko" "$image/boot"
	cp "$tools/udevadm" "$image/vm/bin"
	cp -R "$kernel_folder/owners" "$image/vm"
	[ "$kernel" != 686 ] || cp "$kernel_folder/usr/bin/busybox" "$image/vm"
	mv "$image/vm/init" "$image"
	chmod -R a+rX "$image"
	(cd "$image" && find . | cpio --quiet -o -H newc -R 0:0) >"$work/initramfs"
}

image_add_programs() {
	programs="build/refdev build/refload build/pcie-gate"
	mkdir -p "$top/build"
	# shellcheck disable=SC2086
	(
		flock 9
		cd "$top" || exit
		unset MAKEFLAGS MFLAGS MAKELEVEL
		make -s -j"$(nproc)" $programs >"$work/make.log" 2>&1 </dev/null &&
			cp $programs "$image/vm/bin" && mv "$image/vm/bin/refdev" "$work"
	) 9>"$top/build/vm.lock" || die "the build failed:$(echo && cat "$work/make.log")"
}

image_add_driver() {
	[ -n "$modules" ] || modules=$("$vm/module" "$kernel") || die "the driver does not build"
	find "$modules/" -name '*.ko' -exec cp -t "$image/vm/modules" {} +
	[ -e "$image/vm/modules/perf_evidence.ko" ] || die "$modules has no perf_evidence.ko"
	find "$top/driver" -name '*.rules' -exec cp -t "$image/vm/rules" {} +
}

# One stream keeps the order of output and errors, where they go to the same place anyway.
streams_are_one() {
	[ "$(stat -L -c %d:%i /proc/$$/fd/1 /proc/$$/fd/2 | uniq | wc -l)" -eq 1 ]
}

image_describe() {
	set -- "top=$top" "folder=$(pwd -P)" "driver=$driver" "udev=$udev" \
		"terminal=${terminal:+$(stty size)}" "VM_KERNEL=$kernel" "TERM=${TERM:-dumb}" \
		"one_stream=$one_stream" "OWNER=$owner"
	[ "$kernel" != 686 ] || set -- "$@" "usr=$kernel_folder/usr"
	echo "export$(quoted "$@")"
}

one_stream=
if streams_are_one; then
	one_stream=1
fi
