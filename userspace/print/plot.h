/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Charts of a figure over time. Dashes and names tell the lines apart, with no need of colour. */
#ifndef PRINT_PLOT_H
#define PRINT_PLOT_H

#include "print/chart.h"

/* A stretch of the x axis, its mean, and the least and most within it. NAN draws nothing. */
struct plot_point {
	double from, to;
	double value, low, high;
	const char *label; /* if given, on the x axis in place of a scale */
};

/* A level to compare with. It is drawn if it is above zero. */
struct plot_level {
	const char *name;
	double value;
};

struct plot {
	const char *title;
	const struct plot_point *points; /* from left to right */
	size_t count;
	chart_format_fn *format; /* for the y axis; the x axis is in seconds */
	struct plot_level bound, earlier;
	double judged_from, judged_to; /* the rest is shaded, unless these are equal */
};

/* A share of a whole, at each point of a plot. */
struct plot_lane {
	const char *name;
	const double *share;
	double mean; /* NAN leaves the lane out */
	bool is_stall;
};

void plot_print(FILE *out, const struct plot *plot);
/* A strip for each lane, over the stretches of @plot. Those that stay empty are only named. */
void plot_print_lanes(FILE *out, const struct plot *plot, const struct plot_lane *lanes,
		      size_t count);

#endif /* PRINT_PLOT_H */
