/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What every chart has: a figure of inline SVG, axes and labels. page.c holds their styles. */
#ifndef PRINT_CHART_H
#define PRINT_CHART_H

#include <stdio.h>

#include "base/quantity.h"

/* In pixels. */
#define CHART_WIDTH 470
#define CHART_LEFT 70
#define CHART_RIGHT (CHART_WIDTH - 20)
#define CHART_TOP 8
#define CHART_FOOT 22

typedef struct formatted chart_format_fn(double value);

struct chart {
	FILE *out;
	double left, right, top; /* in the units of the data; the y axis starts at 0 */
	double y_top, y_bottom; /* in pixels */
};

/* Sets the pixels of @chart, to @height. Returns false, printing nothing, if it has no extent. */
bool chart_start(struct chart *chart, const char *title, double height);
/* @key, if not NULL, goes under it. */
void chart_end(const struct chart *chart, const char *key);

double chart_x(const struct chart *chart, double value);
double chart_y(const struct chart *chart, double value);

/* @style is "start", "middle" or "end", and may go on with other classes. */
void chart_label(const struct chart *chart, double x, double y, const char *style,
		 const char *text);
/* A line across the chart at @value. */
void chart_rule(const struct chart *chart, const char *style, double value);
void chart_y_axis(const struct chart *chart, chart_format_fn *format);
void chart_x_label(const struct chart *chart, double value, const char *text);
/* For an x axis in seconds. */
void chart_time_axis(const struct chart *chart);

#endif /* PRINT_CHART_H */
