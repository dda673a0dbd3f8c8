/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gets what check judges of a card with no counter block: its figures, and its path. */
#ifndef CLI_CHECK_MEASURED_H
#define CLI_CHECK_MEASURED_H

#include "cli/options.h"
#include "gate/verdict.h"

struct measured_sources {
	const struct words *files;
	/* Each of these may be NULL or zero. */
	const char *device, *lspci, *direction;
	uint64_t transfer_bytes;
};

/* The verdict points into memory that lasts until the next call. */
int check_measured(const char *contract_file, const struct measured_sources *sources,
		   struct judging judging, struct verdict *verdict, struct error *error);

#endif /* CLI_CHECK_MEASURED_H */
