# SPDX-License-Identifier: GPL-2.0-or-later
#
# Makes up a dump in the form of lspci -xxx. Each line of input is a function:
#
#   ADDRESS TYPE [KEY=VALUE]...
#
#   TYPE               endpoint, root, up, down, integrated, virtual or conventional
#   link=4x16 can=4x16 generation and width: negotiated, and the capability
#   mps supports mrrs  in bytes
#   ext can_ext ten can_ten complete_ten flit   0 or 1
#   target             Target Link Speed, as a generation
#   bus                the secondary bus, in hex
#   vfs=N,OFFSET,STRIDE
#   bytes              how much to print
#   @OFFSET=BYTE       both in hex; applied last

function hex(text,    i, value) {
	for (i = 1; i <= length(text); i++)
		value = value * 16 + index("0123456789abcdef", substr(text, i, 1)) - 1
	return value
}

function put(offset, count, value) {
	for (; count--; value = int(value / 256))
		config[offset++] = value % 256
}

function size_code(bytes,    code) {
	for (code = 0; 128 * 2 ^ code < bytes; code++)
		;
	return code
}

function link_code(text,    part) {
	split(text, part, "x")
	return part[1] + 16 * part[2]
}

function option(key, otherwise) {
	return key in given ? given[key] : otherwise
}

function express(at,    link) {
	link = option("link", "4x16")
	put(at, 4, 16 + 65536 * (2 + 16 * types[$2]))
	put(at + 4, 4, size_code(option("supports", 256)) + 32 * option("can_ext", 1))
	put(at + 36, 4, 65536 * (option("complete_ten", 0) + 2 * option("can_ten", 0)))
	if ($2 != "integrated")
		put(at + 12, 4, link_code(option("can", link)))
	if ($2 == "virtual")
		return
	put(at + 8, 2, 32 * size_code(option("mps", 256)) + 256 * option("ext", 1) + \
		4096 * size_code(option("mrrs", 512)))
	put(at + 40, 2, 4096 * option("ten", 0))
	if ($2 == "integrated")
		return
	put(at + 18, 2, link_code(link))
	put(at + 48, 2, option("target", link_code(option("can", link)) % 16))
	put(at + 50, 2, 1024 * option("flit", 0))
}

function sriov(at,    part) {
	split(given["vfs"], part, ",")
	put(at, 4, 16 + 65536)
	put(at + 8, 2, 1 + 32 * option("vf_ten", 0))
	put(at + 16, 2, part[1])
	put(at + 20, 4, part[2] + 65536 * part[3])
}

function header() {
	put(0, 2, $2 == "virtual" ? 65535 : 4660)
	put(2, 2, $2 == "virtual" ? 65535 : 22136)
	put(10, 2, "bus" in given ? 1540 : 512)
	if ("bus" in given) {
		put(14, 1, 1)
		put(25, 2, hex(given["bus"]) * 257)
	}
	if ($2 == "conventional")
		return
	put(6, 2, 16)
	put(52, 1, 64)
	put(64, 4, 1 + 256 * 112 + 65536 * 3)
	express(112)
}

function show(bytes,    row, i, line) {
	print $1 " " ("bus" in given ? "PCI bridge" : "Ethernet controller") ": Device 1234:5678"
	for (row = 0; row < bytes; row += 16) {
		line = sprintf("%02x:", row)
		for (i = row; i < row + 16; i++)
			line = line " " digits[i in config ? config[i] : 0]
		print line
	}
	print ""
}

BEGIN {
	types["root"] = 4
	types["up"] = 5
	types["down"] = 6
	types["integrated"] = 9
	for (n = 0; n < 256; n++)
		digits[n] = sprintf("%02x", n)
}

/^[0-9a-f]/ {
	split("", config)
	split("", given)
	for (n = 3; n <= NF; n++) {
		split($n, pair, "=")
		given[pair[1]] = pair[2]
	}
	header()
	if ("vfs" in given)
		sriov(256)
	for (name in given)
		if (name ~ /^@/)
			config[hex(substr(name, 2))] = hex(given[name])
	show(option("bytes", "vfs" in given ? 4096 : 256) + 0)
}
