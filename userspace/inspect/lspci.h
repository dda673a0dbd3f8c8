/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Reads the output of lspci, hex or text, as it arrives in mail, forums and trackers.
 * A diff gives two readings of each function: before, then after.
 */
#ifndef INSPECT_LSPCI_H
#define INSPECT_LSPCI_H

#include "pcie/inventory.h"

#define LSPCI_MAX_LINE_BYTES (1 << 20)
#define LSPCI_MAX_BYTES (1 << 30)
/* From one function to the next. */
#define LSPCI_MAX_IDLE_LINES 1000000
#define LSPCI_MAX_IDLE_BYTES (32 << 20)

/*
 * Both fill the empty @inventory and connect it; release it either way. Finding no
 * function is an error only if there was no text at all. @file may be "-".
 */
int lspci_read(const char *file, struct inventory *inventory, struct error *error);
int lspci_read_fd(int fd, const char *name, struct inventory *inventory, struct error *error);

#endif /* INSPECT_LSPCI_H */
