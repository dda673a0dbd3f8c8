/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads this machine's PCI functions, as far as the user may. */
#ifndef HOST_PCI_SCAN_H
#define HOST_PCI_SCAN_H

#include "pcie/inventory.h"

/* Fills the empty @inventory in the order of addresses, and connects it. Release it either way. */
int pci_scan(struct inventory *inventory, struct error *error);
/* Likewise with just a few functions, in the order given, and without their names. */
void pci_scan_some(const char *sysfs, const struct address *addresses, unsigned int count,
		   struct inventory *inventory);

#endif /* HOST_PCI_SCAN_H */
