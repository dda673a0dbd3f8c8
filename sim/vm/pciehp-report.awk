# SPDX-License-Identifier: GPL-2.0-or-later
#
# Copies a kernel log, less one lockdep report that Linux 6.12 makes of itself at any hot removal.
#
# pciehp_unconfigure_device() drops its reset_lock to unbind the driver, and takes it again while
# it holds pci_rescan_remove_lock, which is the reverse of the order in which it took them. That
# comes after the driver's removal, which lockdep has therefore checked. Any other report stays,
# and so does this one if it names a module or is mixed with another.

function is_pciehp(text, copy) {
	copy = text
	return gsub(/WARNING:|BUG:|UBSAN:/, "", copy) == 1 && text !~ /\+0x[^ \n]* \[/ &&
		text ~ /trying to acquire lock:\n[^\n]*reset_lock[^\n]*at: pciehp_unconfigure_device/ &&
		text ~ /already holding lock:\n[^\n]*\(pci_rescan_remove_lock\)/
}

held != "" || /\] $/ {
	held = held $0 "\n"
	if (/<\/TASK>$/) {
		if (is_pciehp(held))
			print "vm: passed over lockdep's report on pciehp's own locks" >"/dev/stderr"
		else
			printf "%s", held
		held = ""
	}
	next
}

{ print }

END { printf "%s", held }
