# SPDX-License-Identifier: GPL-2.0-or-later
#
# Whether text states the optional values depends on the function and on the version of lspci.

def stated: {address, type, speed_gts, width, max_speed_gts, max_width, mps_bytes, max_mps_bytes,
	mrrs_bytes, extended_tags, extended_tags_supported, path, virtual_function};
def optional: {ten_bit_tags, tag_limit, flit_mode, ten_bit_requester_supported,
	ten_bit_completer_supported, rcb_bytes, flit_mode_supported};

$exact[0].devices as $all
| $partial[0].devices
| length > 0 and all(.[];
	. as $text
	| ($all[] | select(.address == $text.address)) // error("no \(.address) in the hex")
	| . as $hex
	| (stated == ($text | stated) and
	   all($text | optional | to_entries[]; .value == null or .value == $hex[.key]))
	or error("\($hex | stated + optional) but \($text | stated + optional)"))
