/* SPDX-License-Identifier: GPL-2.0-only */
/* Where a block is, as a user writes it: ADDRESS@BAR+OFFSET. */
#ifndef PEV_WINDOW_H
#define PEV_WINDOW_H

#include <linux/pci.h>

#define PEV_WINDOW_SYNTAX "ADDRESS@BAR+OFFSET, as in 0000:01:00.0@2+0x4000"

struct pev_address {
	char name[24]; /* as pci_name() has it */
};

struct pev_window {
	unsigned int bar;
	unsigned long offset;
};

/* Parses @length characters, which are only an address if @window is NULL; or -EINVAL. */
int pev_window_parse(const char *text, size_t length, struct pev_address *address,
		     struct pev_window *window);

/* Returns -EINVAL, and logs why with @advice, unless a block can be there. */
int pev_window_check(struct pci_dev *pdev, const struct pev_window *window, const char *advice);

/*
 * Claims nothing. Under IO_STRICT_DEVMEM a claim on the BAR, or only on its first page, would
 * keep programs from mapping any of it.
 */
void __iomem *pev_window_map(struct pci_dev *pdev, const struct pev_window *window);

#endif /* PEV_WINDOW_H */
