# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=sh disable=SC2154
#
# Part of sim/vm/run, whose variables it uses: runs QEMU and the devices, and judges
# the run by what the kernel wrote on its console.

# Each process of the chain from timeout through the devices to QEMU is killed with its
# parent, so none outlives the runner, even if that is killed outright.
TIED="setpriv --pdeathsig KILL"

# The console carries warnings and worse only. The guest's clocks are taken on trust,
# since on a busy host their checks fail, and there one snapshot can outlast RCU's patience.
BOOT_OPTIONS="console=ttyS0 loglevel=5 console_msg_format=syslog printk.devkmsg=on"
BOOT_OPTIONS="$BOOT_OPTIONS panic=-1 oops=panic no_console_suspend no_timer_check tsc=reliable"
BOOT_OPTIONS="$BOOT_OPTIONS mitigations=off cryptomgr.notests nowatchdog"
BOOT_OPTIONS="$BOOT_OPTIONS rcupdate.rcu_cpu_stall_timeout=300"
# For speed. QEMU translates a program again at each new address, and no test needs the rest.
BOOT_OPTIONS="$BOOT_OPTIONS norandmaps init_on_alloc=0 ipv6.disable=1 audit=0"
BOOT_OPTIONS="$BOOT_OPTIONS initcall_blacklist=jent_mod_init,trace_eval_init,tracer_init_tracefs"

machine='' relays=''

# share TAG FOLDER [OPTIONS]
share() {
	quoted -fsdev "local,id=$1,path=$(echo "$2" | sed 's/,/,,/g'),$SHARE_OPTIONS${3-}" \
		-device "virtio-9p-pci,fsdev=$1,mount_tag=$1,addr=$((share_slot += 1)),romfile="
}
SHARE_OPTIONS=security_model=none,multidevs=remap

# device_options N: QEMU's options for device N and the ports above it.
device_options() {
	place=bus=pcie.0,addr=1$1
	if [ "$topology" != direct ]; then
		echo "-device pcie-root-port,id=port$1,chassis=1$1,$place"
		place=bus=port$1
	fi
	if [ "$topology" = switch ]; then
		echo "-device x3130-upstream,id=up$1,$place"
		echo "-device xio3130-downstream,id=down$1,chassis=2$1,bus=up$1"
		place=bus=down$1
	fi
	if [ -n "$sibling" ]; then
		[ "$topology" = direct ] || place=$place,addr=0
		echo "-device pci-testdev,multifunction=on,$place.0"
		place=$place.1
	fi
	[ -e "$work/devices/$1/spare" ] ||
		echo "-device x-pci-proxy-dev,id=dev$1,fd=$(($1 + 3)),$place"
}

# device_command N: runs the rest of the command line with device N's socket open.
device_command() {
	quoted "$work/refdev"
	while IFS= read -r setting; do
		quoted --set "$setting"
	done <"$work/devices/$1/settings"
	printf ' %s' --fd $(($1 + 3)) --exec -- "$TIED"
}

# Two pairs of names for one pair of pipes join QEMU's monitor to a port of the guest.
monitor_connect() {
	rm -f "$work"/monitor.* "$work"/port.*
	mkfifo "$work/monitor.in" "$work/monitor.out"
	ln -s monitor.out "$work/port.in"
	ln -s monitor.in "$work/port.out"
	echo "-chardev pipe,id=monitor,path=monitor -mon monitor,mode=control"
	echo "-device virtio-serial-pci,addr=5,max_ports=2"
	echo "-chardev pipe,id=port,path=port -device virtserialport,chardev=port,nr=1"
}

memory_options() {
	if [ -z "$numa" ]; then
		echo "-M memory-backend=memory -object memory-backend-memfd,id=memory,size=1G,share=on"
		return
	fi
	echo "-m 1G -smp sockets=$cpus"
	for node in 0:0 "1:1-$((cpus - 1))"; do
		echo "-object memory-backend-memfd,id=memory${node%:*},size=512M,share=on"
		echo "-numa node,memdev=memory${node%:*},cpus=${node#*:}"
	done
}

# Only a host bridge of its own gives a device a NUMA node. The disk reads as zeros.
nvme_options() {
	echo "-device pxb-pcie,id=far,bus_nr=128,bus=pcie.0,addr=6${numa:+,numa_node=1}"
	echo "-device pcie-root-port,id=nvme-port,chassis=30,bus=far"
	echo "-blockdev null-co,node-name=disk,size=1073741824,read-zeroes=on"
	echo "-device nvme,drive=disk,serial=1,bus=nvme-port"
}

sriov_options() {
	functions=sriov_max_vfs=1,sriov_vq_flexible=2,sriov_vi_flexible=1
	echo "-device pcie-root-port,id=sriov-port,chassis=31,bus=pcie.0,addr=1c"
	echo "-device nvme-subsys,id=subsystem"
	echo "-device nvme,subsys=subsystem,serial=2,bus=sriov-port,$functions"
}

machine_command() {
	# Under PREEMPT_RT an interrupt-driven slot sees the button but never powers off.
	[ "$kernel" != rt ] ||
		BOOT_OPTIONS="$BOOT_OPTIONS pciehp.pciehp_poll_mode=1 pciehp.pciehp_poll_time=1"
	[ -z "$iommu" ] || BOOT_OPTIONS="$BOOT_OPTIONS intel_iommu=on"
	echo "$TIED timeout --foreground -k 5 $timeout $TIED"
	for n in $(seq 0 "$device"); do
		device_command "$n"
	done
	echo " qemu-system-x86_64 -nodefaults -no-user-config -display none -no-reboot"
	# With a thread for each CPU, QEMU 7.2 deadlocks when two of them reach one device at once.
	echo "-accel tcg,thread=single -smp $cpus"
	echo "-M q35,sata=off,smbus=off,i8042=off -pidfile qemu.pid"
	memory_options
	echo "-global ICH9-LPC.acpi-pci-hotplug-with-bridge-support=off -serial file:console"
	quoted -kernel "$tools/kernel" -initrd initramfs -append "$BOOT_OPTIONS"
	[ -z "$iommu" ] || echo " -device intel-iommu,intremap=on"
	share_slot=1
	share host / ,readonly=on
	share folder "$(pwd -P)"
	share out out
	echo
	monitor_connect
	[ -z "$terminal" ] || echo "-chardev stdio,id=shell,signal=off -serial chardev:shell"
	for n in $(seq 0 "$device"); do
		device_options "$n"
	done
	[ -z "$nvme" ] || nvme_options
	[ -z "$sriov" ] || sriov_options
}

# relay FILE: copies it to standard output as it grows. If nobody reads, the run ends.
relay() {
	{ tail -c +1 -f -s 0.1 --pid="$machine" "$1" || kill -PIPE $$; } &
	relays="$relays $!"
}

machine_boot() {
	if [ -n "$terminal" ]; then
		: "${timeout:=0}"
		streams='<&9 9<&-'
		exec 9<&0
	else
		: "${timeout:=1800}"
		streams='>&2'
	fi
	eval "set -- $(machine_command | tr '\n' ' ')"
	eval "env -C \"\$work\" \"\$@\" 2>\"\$work/errors\" $streams &"
	machine=$! relays=''
	relay "$work/out/stdout"
	relay "$work/out/stderr" >&2
	machine_status=0
	wait "$machine" 2>/dev/null || machine_status=$?
	machine=
	# shellcheck disable=SC2086
	wait $relays
}

# QEMU 7.2 can crash on the write that turns its IOMMU on or off: while it tells the devices of the
# new memory map, it may free the region that is being written. That is before the command starts,
# or after it has ended, so it says nothing of the guest.
iommu_crashed() {
	[ "$iommu:$machine_status" = 1:139 ]
}

machine_run() {
	for _ in $(seq 8); do
		machine_boot
		if ! iommu_crashed || grep -q '\] vm: booted' "$work/console"; then
			break
		fi
	done
}

machine_stop() {
	if [ -n "$machine" ]; then
		kill -KILL "$machine" 2>/dev/null || :
		wait "$machine" 2>/dev/null || :
	fi
	# QEMU removes the file if it ends in good order. Otherwise it is dying now.
	[ -s "$work/qemu.pid" ] || return 0
	for _ in $(seq 50); do
		grep -qs '^State:.[^Z]' "/proc/$(cat "$work/qemu.pid")/status" || break
		sleep 0.1
	done
}

# Prints the warnings that nobody expected. Firmware and emulation cause some while
# booting, so until the guest's first mark only a trace counts.
log_complaints() {
	sed '/\] vm: booted$/q' "$work/log" | grep -E 'cut here|BUG:|Call Trace' || :
	grep -hv -e '^#' -e '^$' "$vm/harmless-warnings" "$work/out/allowed" >"$work/patterns"
	sed '1,/\] vm: booted$/d' "$work/log" | awk -f "$vm/pciehp-report.awk" |
		grep -avE -f "$work/patterns" || [ $? -eq 1 ]
}

# Exits with the command's status only if the guest's last mark arrived and the log is clean.
machine_judge() {
	tr -d '\r' <"$work/console" >"$work/log"
	status=$(sed -n 's/^<[0-9]*>\[[ 0-9.]*\] vm: finished with status \([0-9]*\)$/\1/p' \
		"$work/log")
	if iommu_crashed && grep -q '] reboot: ' "$work/log"; then
		machine_status=0
	fi
	if [ -z "$status" ] || [ "$machine_status" -ne 0 ]; then
		tail -n 100 "$work/log" "$work/errors" -q >&2
		if [ "$machine_status" -eq 124 ]; then
			echo "vm: stopped after $timeout s: see --timeout" >&2
			exit 124
		fi
		[ -s "$work/log" ] || die "the guest did not start"
		die "the guest stopped before the command had finished"
	fi
	complaints=$(log_complaints) || die "--allow-log takes an extended regular expression"
	if [ -n "$complaints" ]; then
		printf '%s\n' "$complaints" | head -n 500 >&2
		die "the kernel logged the warnings above (the command's status was $status)"
	fi
	exit "$status"
}
