/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The command line of inspect, and its form that explains a rate. */
#ifndef CLI_INSPECT_H
#define CLI_INSPECT_H

#include "inspect/diagnosis.h"

struct inspect_request {
	const char *name, *file, *measured, *html;
	char **command;
	struct benchmark_choice choice;
	bool json;
};

/* Returns the exit status. */
int inspect_rate(const struct inspect_request *request);
/* Writes the page, if one was asked for. @diagnosis may be NULL. */
int inspect_write_html(const struct inspect_request *request, const struct inspection *inspection,
		       const struct diagnosis *diagnosis, struct error *error);

#endif /* CLI_INSPECT_H */
