#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Every guest test relies on selftests/vm to report what happened and to leave nothing behind.

# The commands in single quotes are for the guest's shell.
# shellcheck disable=SC2016
. selftests/lib/tap.sh

vm=$PWD/selftests/vm
folder="$tmp/a folder, with 'marks'"
export TMPDIR="$tmp/runner"
mkdir "$folder" "$TMPDIR"

# QEMU and the devices run in the runner's own folder.
nothing_runs() {
	[ -z "$(find /proc/[0-9]*/cwd -maxdepth 0 -lname "$TMPDIR/*" 2>/dev/null)" ]
}

nothing_is_left() {
	eventually nothing_runs
	[ -z "$(ls "$TMPDIR")" ]
}

eventually() {
	for _ in $(seq 3000); do
		! "$@" || return 0
		sleep 0.1
	done
	echo "never came true: $*"
	return 1
}

# refuses MESSAGE OPTION...
refuses() {
	message=$1
	shift
	exits 125 "$vm" "$@"
	says "$message"
	nothing_is_left
}

bad_options() {
	refuses "unknown option --kernal" --kernal 6.1
	refuses "choose 5.10, 6.1, 6.12, newest, rt, 686 or debug" --kernel 5.4 -- true
	refuses "choose direct, root-port or switch" --topology=mesh -- true
	refuses "--set needs a value" --set
	refuses "whole number above 0" --cpus two -- true
	refuses "put -- before the command" ls
	refuses "--no-device does not go with" --no-device --set tags=8 -- true
	refuses "needs --topology root-port" --add-spare -- true
	refuses "has no perf_evidence.ko" --modules "$folder" -- true
	refuses "colour" --set colour=red -- true
}

passes_results_on() {
	cd "$folder"
	exits 7 "$vm" --allow-log 'first of two' -- 'printf "one\n\0two"; echo error >/dev/stderr
		pwd >made; vm-allow-log "second of two"
		echo "<4>first of two" >/dev/kmsg; echo "<3>second of two" >/dev/kmsg
		sleep 1000 & exit 7'
	printf 'one\n\0two' | cmp - "$tmp/out"
	# Above it may be news of something fetched.
	[ "$(tail -n 1 "$tmp/err")" = error ]
	[ "$(cat made)" = "$(pwd -P)" ]
	nothing_is_left
}

equips_the_guest() {
	exits 0 "$vm" --topology switch --cpus 3 --set ext_tags=0 --add-device --set tags=16 -- '
		set -ex
		set -- $DEVICES
		[ "$(nproc) $#" = "3 2" ]
		lspci -vvs "$1" | grep "RlxdOrd. ExtTag-"
		lspci -vvs "$2" | grep "RlxdOrd. ExtTag+"
		[ "$(cat "/sys/bus/pci/devices/$2/perf_evidence/tags")" = 16 ]
		[ "$(stat -c %G /dev/perf_evidence1)" = perf_evidence ]
		as-member test -r /dev/perf_evidence0 -a -w "/sys/bus/pci/devices/$1/resource5"
		as-user test ! -r /dev/perf_evidence0
		vm-monitor info status | grep -x "VM status: running"
		! vm-monitor device_del absent'
}

# killall5 misses a process too rarely to wait for, so here its first call misses them all.
fails_on_a_warning() {
	cd "$folder"
	printf '%s\n' '#!/bin/sh' '[ ! -e /run/missed ] || exec /sbin/killall5 "$@"' \
		'touch /run/missed "$PWD/missed"' >killall5
	refuses "not declared" --no-device --timeout 900 -- 'install killall5 /run/vm/bin
		echo "<4>not declared" >/dev/kmsg; dmesg -C; sleep 1000 &'
	says "the command's status was 0"
	[ -e missed ]
}

fails_on_a_panic() {
	refuses "stopped before the command had finished" -- 'echo c >/proc/sysrq-trigger'
	says "Kernel panic"
}

times_out() {
	exits 124 "$vm" --timeout 2 -- 'sleep 1000'
	says "stopped after 2 s"
	nothing_is_left
}

qemu_runs() {
	[ -s "$(echo "$TMPDIR"/*/console)" ]
}

# stops_on SIGNAL STATUS
stops_on() {
	"$vm" --add-device -- 'sleep 1000' &
	eventually qemu_runs
	exits 1 nothing_runs
	kill "-$1" $!
	exits "$2" wait $!
	# Nothing can tidy up after SIGKILL.
	[ "$1" != KILL ] || { eventually nothing_runs && rm -r "${TMPDIR:?}"/*; }
	nothing_is_left
}

# boots COUNT [OPTION]: how often a QEMU that always crashes is started.
boots() {
	mkdir -p "$tmp/crashing"
	printf '#!/bin/sh\necho >>"%s"\nkill -SEGV $$\n' "$tmp/boots" >"$tmp/crashing/qemu-system-x86_64"
	chmod +x "$tmp/crashing/qemu-system-x86_64"
	: >"$tmp/boots"
	exits 125 env PATH="$tmp/crashing:$PATH" "$vm" ${2:+"$2"} -- true
	[ "$(wc -l <"$tmp/boots")" -eq "$1" ]
}

gives_a_shell() {
	cd "$folder"
	{
		eventually grep -qs 'vm:.*#' typescript
		echo 'tty >terminal; exit 5'
		eventually test -e ended
	} | {
		exits 5 script -qfec "$vm" typescript || touch failed
		touch ended
	}
	[ ! -e failed ]
	grep /dev/ttyS1 terminal
}

check "bad options are refused with the reason" bad_options
check "output, errors, files and status are passed on" passes_results_on
check "the guest has its devices, users, udev rules and monitor" equips_the_guest
check "a kernel warning fails the run, and what was left running is stopped" fails_on_a_warning
check "a panic fails the run" fails_on_a_panic
check "so does a crash of QEMU" boots 1
check "but with an IOMMU, it first boots again" boots 8 --iommu
check "a timeout stops everything" times_out
check "SIGTERM stops everything" stops_on TERM 143
check "SIGKILL stops everything" stops_on KILL 137
check "no command gives a shell" gives_a_shell
tap_done
