/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where the reports of a check go. None takes the place of an input, or of another. */
#ifndef CLI_REPORTS_H
#define CLI_REPORTS_H

#include <stdio.h>

#include "base/error.h"

enum report_format {
	REPORT_HTML,
	REPORT_MARKDOWN,
	REPORT_JUNIT,
	REPORT_FILE_COUNT, /* the rest go to standard output */
	REPORT_JSON = REPORT_FILE_COUNT,
	REPORT_TEXT,
};

struct reports {
	const char *file[REPORT_FILE_COUNT]; /* NULL if not wanted */
	bool json, full;
};

typedef void report_print_fn(FILE *out, enum report_format format, bool full, const void *subject);

/* Call both before anything runs, so that no run is wasted and no input is lost. */
int reports_protect(const struct reports *reports, const char *input, struct error *error);
int reports_check(const struct reports *reports, struct error *error);

int reports_write(const struct reports *reports, report_print_fn *print, const void *subject,
		  struct error *error);

#endif /* CLI_REPORTS_H */
