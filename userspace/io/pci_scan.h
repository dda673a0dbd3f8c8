/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads this machine's PCI functions, as far as the user may. */
#ifndef IO_PCI_SCAN_H
#define IO_PCI_SCAN_H

#include "gate/inventory.h"

/* Fills the empty @inventory in the order of addresses, and connects it. Release it either way. */
int pci_scan(struct inventory *inventory, struct error *error);

#endif /* IO_PCI_SCAN_H */
