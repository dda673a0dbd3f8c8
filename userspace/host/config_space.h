/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Decodes config space, of this machine or from a dump. Nothing is written. */
#ifndef HOST_CONFIG_SPACE_H
#define HOST_CONFIG_SPACE_H

#include <pci/pci.h>

#include "pcie/inventory.h"

#define CONFIG_BYTES 4096
#define CONFIG_ROW_BYTES 16
#define CONFIG_ROWS (CONFIG_BYTES / CONFIG_ROW_BYTES)

/* The rows of one function's hex dump. All zeros is empty. */
struct config_dump {
	unsigned int end; /* one more than the last row given */
	bool given[CONFIG_ROWS];
	uint8_t bytes[CONFIG_BYTES];
};

void config_dump_add(struct config_dump *dump, unsigned int row,
		     const uint8_t bytes[CONFIG_ROW_BYTES]);
void config_dump_clear(struct config_dump *dump);

/* Both fill in what the registers say of @function, which must start out empty. */
void config_decode_dump(const struct config_dump *dump, struct function *function);
void config_decode_device(struct pci_dev *device, struct function *function);

#endif /* HOST_CONFIG_SPACE_H */
