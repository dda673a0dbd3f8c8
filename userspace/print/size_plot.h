/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Rates against transfer size, under a ceiling. Shapes tell the points apart. */
#ifndef PRINT_SIZE_PLOT_H
#define PRINT_SIZE_PLOT_H

#include "print/chart.h"
#include "print/document.h"

/* NAN draws nothing. */
struct size_point {
	const char *name;
	double bytes;
	double rate, target, baseline;
	enum mark mark;
};

struct size_plot {
	const char *title;
	const struct size_point *points;
	size_t count;
	const char *ceiling_name;
	double (*ceiling)(const void *context, unsigned int bytes);
	const void *context;
	double from_bytes, to_bytes; /* that the axis spans at least, unless they are 0 */
};

void size_plot_print(FILE *out, const struct size_plot *plot);
/* What the shapes mean, once for any number of plots. */
void size_plot_print_key(FILE *out);

#endif /* PRINT_SIZE_PLOT_H */
