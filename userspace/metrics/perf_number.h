/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Numbers as perf prints them in any locale: 1,234.50, 1.234,50, 1 234,50, 1'234.50, 1,23,456. */
#ifndef METRICS_PERF_NUMBER_H
#define METRICS_PERF_NUMBER_H

#include "base/util.h"

struct perf_number {
	double value; /* NAN if its marks fit no locale */
	char decimal; /* '.' or ',' if it has a fraction, else 0 */
	/* The one mark of a number such as 1,234, which was read as 1234; else 0. */
	char doubtful;
};

/* Reads the number that starts @text, and returns its length: 0 if there is none. */
size_t perf_number_read(const char *text, struct perf_number *number);
/* The length of the "nan" or "inf" that starts @text, with its sign; or 0. */
size_t perf_number_undefined_length(const char *text);
/* Takes the doubtful mark, if there is one, as the decimal mark. */
void perf_number_as_decimal(struct perf_number *number);

#endif /* METRICS_PERF_NUMBER_H */
