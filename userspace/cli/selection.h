/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The functions that a command line asks about, on this machine or in lspci's output. */
#ifndef CLI_SELECTION_H
#define CLI_SELECTION_H

#include "inspect/inspection.h"

#define SELECTION_LSPCI_HELP "read the output of lspci, not this machine"

struct selection {
	struct inventory inventory;
	size_t count; /* at least 1 */
	const struct function **function;
};

/*
 * Takes every reading of the function @name, or with no @name, all that are or may be
 * PCI Express. With no @file they come from this machine. Release it either way.
 */
int selection_load(const char *name, const char *file, struct selection *selection,
		   struct error *error);
void selection_release(struct selection *selection);

/* Likewise, and inspects one: the only endpoint if there is no @name, and its last reading. */
int selection_inspect_one(const char *name, const char *file, struct selection *selection,
			  struct inspection *inspection, struct error *error);

#endif /* CLI_SELECTION_H */
