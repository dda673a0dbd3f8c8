# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=sh disable=SC2034,SC2154
#
# For a script that starts on the host, with a kernel's name as its optional first argument,
# and runs its checks in one boot of the guest. A second argument reaches the guest too.

kernel=${1:-${VM_KERNEL:-6.12}}
argument=${2-}
programs=build/guest
driver=/sys/bus/pci/drivers/perf_evidence

# boot MODULES VM-OPTION...: builds MODULES, and runs the script again in the guest, where
# this returns.
boot() {
	if [ -z "${MODULES-}" ]; then
		# shellcheck disable=SC2086
		[ -z "$1" ] || selftests/guest/modules "$kernel" $1 || exit
		shift
		exec selftests/vm --kernel "$kernel" "$@" -- sh "$0" "$kernel" "$argument"
	fi
	. selftests/lib/tap.sh
}

# harness PROGRAM [OPTION]...: reports each of its tests as one of ours.
harness() {
	harness_program=$programs/$1
	shift
	[ -p "$tmp/harness" ] || mkfifo "$tmp/harness"
	"$harness_program" "$@" >"$tmp/harness" 2>&1 &
	while IFS= read -r line; do
		case $line in
		'ok '*SKIP* | 'not ok '*) check "${line#*ok * }" false ;;
		'ok '*) check "${line#ok * }" true ;;
		'# '*' RUN '* | '# '*' OK '* | '# PASSED'* | '# Totals'* | '# Starting'*) ;;
		'TAP version'* | 1..*) ;;
		*) echo "# ${line#\# }" ;;
		esac
	done <"$tmp/harness"
	wait $! || check "$harness_program exits with 0" false
}

# reads FILE VALUE [ADDRESS]: a file of the device's sysfs folder holds VALUE.
reads() {
	read -r value <"/sys/bus/pci/devices/${3:-$DEVICE}/perf_evidence/$1"
	[ "$value" = "$2" ] && return
	echo "$1 reads $value, expected $2"
	return 1
}

# engine_count KEY [ADDRESS]: one of the reference device's own totals.
engine_count() {
	refload --device "${2:-$DEVICE}" --counts | sed -n "s/^$1=//p" | grep .
}
