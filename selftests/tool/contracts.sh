#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# A contract means the same however it was saved; one with two readings is refused.

# shellcheck source=selftests/tool/lib.sh
. selftests/tool/lib.sh

record tags=128
contract
"$GATE" check "$tmp/c.ini" --evidence "$tmp/e.jsonl" --json |
	jq 'del(.contract_sha256, .judged_on)' >"$tmp/clean.json"

# same COMMAND...: as a filter on the contract, it changes its bytes and not the result.
same() {
	"$@" <"$FIXTURES/contract.ini" >"$tmp/c.ini"
	exits 1 cmp "$FIXTURES/contract.ini" "$tmp/c.ini"
	judge 0 --json
	jq 'del(.contract_sha256, .judged_on)' "$tmp/out" | diff "$tmp/clean.json" -
}

# refused LINE TEXT SED: names the file, that line, and TEXT.
refused() {
	sed "$3" "$FIXTURES/contract.ini" >"$tmp/c.ini"
	judge 2
	says "c.ini:$1: "
	says "$2"
}

unreadable() {
	exits 2 "$GATE" check "$1" --evidence "$tmp/e.jsonl"
	says "$1"
	says "$2"
}

text_keeps_its_signs() {
	contract 'target.name=bug #12; fixed # a comment'
	judge 0 --json
	holds '.name == "bug #12; fixed"'
	contract 'target.name="a ; b # c" ; a comment'
	judge 0 --json
	holds '.name == "a ; b # c"'
}

from_standard_input() {
	exits 0 "$GATE" check - --evidence "$tmp/e.jsonl" <"$FIXTURES/contract.ini"
	exits 0 "$GATE" check "$FIXTURES/contract.ini" --evidence - <"$tmp/e.jsonl"
}

long=$(printf '%0900d' 0)
check 'a byte order mark' same sed '1s/^/\xef\xbb\xbf/'
check 'CRLF' same sed 's/$/\r/'
check 'CR' same tr '\n' '\r'
check 'UTF-16' same iconv -f UTF-8 -t UTF-16
check 'no final newline' same head -c -1
check 'indentation' same sed 's/^/  \t/'
check 'indented keys' same sed '/=/s/^/    /'
check 'key case' same sed 's/^[][a-z_]*/\U&/'
check 'the micro sign' same sed 's/1 us/1 \xc2\xb5s/'
check 'Greek mu' same sed 's/1 us/1 \xce\xbcs/'
check 'a Latin-1 micro sign' same sed 's/1 us/1 \xb5s/'
check 'a no-break space before units' same sed 's/\([0-9]\) \([GBu]\)/\1\xc2\xa0\2/'
check 'no-break spaces around the sign' same sed 's/ = /\xc2\xa0=\xc2\xa0/'
check 'no-break spaces as indentation' same sed 's/^/\xc2\xa0\xc2\xa0/;s/$/\xc2\xa0/'
check 'no space before units' same sed 's/\([0-9]\) \([GBu]\)/\1\2/'
check 'a decimal comma' same sed 's/1 us/1,0 us/'
check 'other units' same sed 's|16 GB/s|128 Gb/s|;s/1 us/1000 ns/;s/gen4 x16/16 GT\/s x16/'
check 'a long comment' same sed "1i; $long$long$long"
check 'a long value' same sed "s/^rate = 16 /rate = 16.0$(echo "$long" | tr 0 ' ')/"
check 'comments after values' same sed '/=/s/$/ ; as agreed/'
check 'comments after quoted values' same sed 's/= \(.*\)/= "\1"  # as agreed/'
check 'text keeps its own signs' text_keeps_its_signs
check 'quoted values' same sed 's/= \(.*\)/= "\1"/'
check 'standard input' from_standard_input

check 'bits or bytes' refused 3 GB/s 's|16 GB/s|16 gb/s|'
check 'thousands or decimals' refused 12 1500 's/1 us/1,500 ns/'
check 'a bare number' refused 3 unit 's|16 GB/s|16|'
check 'a zero rate' refused 3 zero 's|16 GB/s|0 GB/s|'
check 'a zero time' refused 12 zero 's/1 us/0 us/'
check 'a zero size' refused 13 zero 's/^payload = 256/payload = 0/'
check 'a negative time' refused 12 round_trip 's/1 us/-1 us/'
check 'a size for a rate' refused 3 GB/s 's|16 GB/s|16 GB|'
check 'an unknown key' refused 3 'unknown key "rat"' 's/^rate/rat/'
check 'a key in the wrong section' refused 3 'move it to [design]' '3itags = 64'
check 'a repeated key' refused 4 'from line 3' '3p'
check 'an unknown section' refused 1 'unknown section' 's/target/goal/'
check 'a line with no sign' refused 3 'key = value' 's/^rate =/rate/'
check 'shares that do not add up' refused 7 100% 's/B: 100%/B: 90%/'
check 'a bare tag count' refused 11 'lacks round_trip' '/^round_trip/d'
check 'a target beyond the link' refused 3 'carries at most' 's/gen4 x16/gen3 x8/'
check 'a waiver for the miss itself' refused 1 'waive the limit' '1i[waiver target_missed]'
check 'a waiver for the unexplained' refused 1 'cannot be waived' '1i[waiver unexplained]'
check 'a waiver for invalid evidence' refused 1 'cannot be waived' '1i[waiver invalid_evidence]'
check 'a waiver that says nothing' refused 1 'lacks traded' '1i[waiver link]'
check 'a date in local order' refused 2 YYYY-MM-DD '1i[waiver link]\nexpires = 01/02/2027'
check 'a missing file' unreadable "$tmp/none.ini" 'No such file'
check 'a folder' unreadable "$tmp" directory
check 'an empty file' unreadable /dev/null 'pcie-gate init'
tap_done
