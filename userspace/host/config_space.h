/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads config space through libpci, from this machine or from a dump. Nothing is written. */
#ifndef HOST_CONFIG_SPACE_H
#define HOST_CONFIG_SPACE_H

#include <pci/pci.h>

#include "pcie/inventory.h"

#define CONFIG_BYTES 4096
#define CONFIG_ROW_BYTES 16
#define CONFIG_ROWS (CONFIG_BYTES / CONFIG_ROW_BYTES)

enum config_row {
	ROW_MISSING, /* libpci would read it as all ones */
	ROW_ZERO, /* most of a dump; libpci need not parse it */
	ROW_GIVEN,
};

/* Not yet initialised. libpci cannot return from an error, so one ends the program. */
struct pci_access *config_access_new(enum pci_access_type method);

/*
 * Fills in what @device's registers say of @function, which must start out empty.
 * @rows holds an enum config_row for each row of a dump, and is NULL for a live device.
 */
void config_decode(struct pci_dev *device, const uint8_t *rows, struct function *function);

#endif /* HOST_CONFIG_SPACE_H */
