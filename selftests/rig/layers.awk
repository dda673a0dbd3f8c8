# SPDX-License-Identifier: GPL-2.0-or-later
# usage: awk -f layers.awk TABLE SOURCE...
# Names each include that TABLE, which is like userspace/layers, does not allow, and then fails.

function complain(text) {
	print FILENAME ":" FNR ": " text
	failed = 1
}

FILENAME == ARGV[1] {
	if (!NF || /^#/)
		next
	sub(/:$/, "", $1)
	for (i = 2; i <= NF; i++) {
		if (!($i in rows))
			complain($i " is not a row above this one")
		allowed[$1, $i]
	}
	rows[$1]
	allowed[$1, $1]
	allowed[$1, "base"]
	next
}

FNR == 1 {
	depth = split(FILENAME, path, "/")
	folder = path[depth - 1]
	if (!(folder in rows))
		complain(folder "/ has no row in " ARGV[1])
}

/^[ \t]*#[ \t]*include[ \t]*["<]/ {
	split($0, words, /["<>]/)
	parts = split(words[2], header, "/")
	if (words[2] == "perf_evidence.h" || (/include[ \t]*</ && !(header[1] in rows)))
		next
	if (parts != 2 || !(header[1] in rows))
		complain("name " words[2] " as \"folder/file.h\"")
	else if (!((folder, header[1]) in allowed))
		complain(folder "/ may not include " header[1] "/: see " ARGV[1])
}

END { exit failed }
