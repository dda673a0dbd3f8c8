#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Input that is broken, endless or no report at all gets a clear message, in bounded memory.

# shellcheck source=selftests/inspect/lib.sh
. selftests/inspect/lib.sh

# refused MESSAGE COMMAND...: given what COMMAND prints.
refused() {
	message=$1
	shift
	"$@" >"$tmp/in"
	exits 2 "$GATE" inspect --lspci "$tmp/in"
	says "$message"
}

# The sanitizers cannot run under a limit on address space.
capped() {
	"$@" | prlimit --as=$((256 << 20)) --cpu=20 build/pcie-gate inspect --lspci -
}

endless() {
	message=$1
	shift
	exits 2 capped "$@"
	says "$message"
}

one_line() {
	tr '\0' x </dev/zero
}

# broken MESSAGE OPTION...: the PCI Express capability comes before the fault.
broken() {
	message=$1
	shift
	dump "01:00.0 endpoint $*" >"$tmp/in"
	inspect "$tmp/in"
	first '.mps_bytes == 256 and .notes[0].id == "broken_capabilities"'
	says "$message"
}

past_the_end() {
	dump '01:00.0 endpoint @41=f0 @f0=10 @f2=02 @f8=20' >"$tmp/in"
	inspect "$tmp/in"
	first '.mps_bytes == 256 and .width == null and .notes[0].id == "broken_capabilities"'
}

gone() {
	dump '01:00.0 endpoint' | sed '2,$s/ ../ ff/g' >"$tmp/in"
	inspect "$tmp/in"
	first '.mps_bytes == null and .virtual_function == false and .notes[0].id == "no_answer"'
}

wrong_words() {
	exits 2 "$GATE" inspect --lspci "$tmp/none"
	says "cannot open"
	exits 2 "$GATE" inspect --lspci "$tmp"
	says "Is a directory"
	exits 2 "$GATE" inspect "$MACHINE.hex"
	says "put --lspci before it"
	cp "$MACHINE.hex" "$tmp/perf_evidence.txt"
	exits 2 "$GATE" inspect "$tmp/perf_evidence.txt"
	says "put --lspci before it"
	exits 2 "$GATE" inspect eth0 --lspci "$MACHINE.hex"
	says "not a PCI address"
	exits 2 "$GATE" inspect 77:00.0 --lspci "$MACHINE.hex"
	says "there is no device 0000:77:00.0"
	exits 2 "$GATE" inspect 0000:00:00.0 --lspci "$MACHINE.hex"
	says "conventional PCI"
}

hostile_name() {
	printf '01:00.0 Bridge: \033]0;x\007 \377 %%s\nLnkSta: Speed 8GT/s\n' >"$tmp/in"
	inspect "$tmp/in"
	first '.speed_gts == 8'
	exits 0 "$GATE" inspect --lspci "$tmp/in"
	lacks "$(printf '\033')"
}

check "an empty file" refused "is empty" true
check "blank lines" refused "is empty" printf '\n \n'
check "a binary file" refused "not text" cat /bin/sh
check "other text" refused "no PCIe device" cat Makefile
check "a plain listing" refused "sudo lspci -vv" lspci -F "$MACHINE.hex"
check "conventional PCI only" refused "only conventional" dump '00:00.0 conventional'
check "a list that loops" refused "capability list loops" dump '01:00.0 endpoint @41=40'
check "a list that leads into the header" refused "out of range" dump '01:00.0 endpoint @34=10'
check "a loop after the PCIe capability" broken loops @71=40
check "an extended list that loops" broken loops bytes=4096 @100=01 @103=10
check "an extended list that leads back" broken "out of range" bytes=4096 @100=01 @103=04
check "a capability that runs past the end" past_the_end
check "a device that has gone" gone
check "wrong files and addresses" wrong_words
check "control characters in a name" hostile_name
check "/dev/zero" endless "not text" cat /dev/zero
check "a line without end" endless "longer than the limit" one_line
check "yes" endless "no device within the limit" yes
check "blank lines without end" endless "blank lines" yes ''
check "soft breaks without end" endless "no device within the limit" yes 'a='
check "devices without end" endless "limit of 65536" yes 'LnkSta: Speed 8GT/s'
check "hex without end" endless "limit of 65536" yes "$(dump '01:00.0 endpoint bytes=16')"
tap_done
