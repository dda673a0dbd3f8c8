/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The rows of one function's hex dump. libpci reads them, from clean text in a memfd. */
#ifndef INSPECT_LSPCI_HEX_H
#define INSPECT_LSPCI_HEX_H

#include "host/config_space.h"

/* All zeros is empty. */
struct hex_dump {
	unsigned int end; /* one more than the last row given */
	uint8_t rows[CONFIG_ROWS]; /* enum config_row */
	uint8_t bytes[CONFIG_ROWS][CONFIG_ROW_BYTES];
};

void hex_dump_add(struct hex_dump *dump, unsigned int row, const uint8_t bytes[CONFIG_ROW_BYTES]);
void hex_dump_clear(struct hex_dump *dump);

/* Returns a descriptor for hex_dump_decode() to work in, which the caller closes, or -1. */
int hex_scratch_open(struct error *error);
int hex_dump_decode(const struct hex_dump *dump, int scratch, struct function *function,
		    struct error *error);

#endif /* INSPECT_LSPCI_HEX_H */
