/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Charts as inline SVG, coloured by the style sheet in verdict_html.c. */
#ifndef PRINT_PLOT_H
#define PRINT_PLOT_H

#include <stdio.h>

#include "base/quantity.h"

typedef struct formatted plot_format_fn(double value);

/* A stretch of the x axis, its mean, and the least and most within it. NAN draws nothing. */
struct plot_point {
	double from, to;
	double value, low, high;
	const char *label; /* if given, on the x axis in place of a scale */
};

struct plot {
	const char *title;
	const struct plot_point *points; /* from left to right */
	size_t count;
	plot_format_fn *format; /* for the y axis; the x axis is in seconds */
	double reference; /* drawn as a line */
	const char *reference_name;
	double judged_from, judged_to; /* the rest is shaded, unless these are equal */
};

struct plot_share {
	const char *name;
	double share; /* NAN is left out */
};

void plot_print(FILE *out, const struct plot *plot);
/* One bar, divided into up to six shares of a whole. */
void plot_print_shares(FILE *out, const char *title, const struct plot_share *shares, size_t count);

#endif /* PRINT_PLOT_H */
