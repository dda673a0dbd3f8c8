/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The address of a PCI function. */
#ifndef PCIE_ADDRESS_H
#define PCIE_ADDRESS_H

#include "base/error.h"

struct address {
	uint32_t domain;
	uint8_t bus;
	uint8_t devfn;
};

struct address_text {
	char text[20];
};

/* Reads "0000:01:00.0", or "01:00.0" in domain 0. */
int address_parse(const char *text, struct address *address, struct error *error);
struct address_text address_format(struct address address);

static inline bool address_equal(struct address a, struct address b)
{
	return a.domain == b.domain && a.bus == b.bus && a.devfn == b.devfn;
}

#endif /* PCIE_ADDRESS_H */
