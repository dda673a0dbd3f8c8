// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "print/markup.h"
#include "print/size_plot.h"

/* The x axis is the logarithm of the size, to base 2. */
#define MARGIN 0.5
#define HEIGHT 270
#define HEADROOM 1.14
#define CEILING_STEPS 380
#define MOST_TICKS 6
#define LARGEST_BYTES 0x1p30
#define KEY_BOX 32

#define RING "m-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0"

struct shape {
	const char *style, *path, *meaning;
};

static const struct shape results[] = {
	[MARK_NONE] = { "busy", "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", "measured" },
	[MARK_GOOD] = { "met", RING, "passes" },
	[MARK_DOUBT] = { "waived", "m0-8l8 14h-16z", "passes on a waiver" },
	[MARK_BAD] = { "missed", "m-7-7l14 14m0-14l-14 14", "fails" },
};

static const struct shape target = { "aim", "m-16 0h32", "target" };
static const struct shape baseline = { "before", "m-9-9h18v18h-18z", "baseline" };
static const struct shape ceiling = { "ceiling", "m-16 0h32", "the link's ceiling" };

static void print_shape(FILE *out, const struct shape *shape, double x, double y)
{
	fprintf(out, "<path class=\"%s\" d=\"M%.1f %.1f%s\"/>", shape->style, x, y, shape->path);
}

static double ceiling_at_step(const struct chart *chart, const struct size_plot *plot, int step,
			      double *x)
{
	double at = chart->left + (chart->right - chart->left) * step / CEILING_STEPS;
	/* The link pads a payload to whole words, which would only blur the curve. */
	double bytes = at < 3 ? round(exp2(at)) : 4 * round(exp2(at) / 4);

	*x = fmin(fmax(log2(bytes), chart->left), chart->right);
	return plot->ceiling(plot->context, (unsigned int)fmin(bytes, LARGEST_BYTES));
}

static void print_ceiling(const struct chart *chart, const struct size_plot *plot)
{
	double highest = 0;
	char move = 'M';

	fprintf(chart->out, "<path class=\"%s\" d=\"", ceiling.style);
	for (int step = 0; step <= CEILING_STEPS; step++) {
		double x, rate = ceiling_at_step(chart, plot, step, &x);

		if (!isfinite(rate))
			continue;
		fprintf(chart->out, "%c%.1f %.1f", move, chart_x(chart, x), chart_y(chart, rate));
		move = 'L';
		highest = fmax(highest, rate);
	}
	fputs("\"/>\n", chart->out);
	if (highest > 0)
		chart_label(chart, CHART_RIGHT, chart_y(chart, highest) - 7, "end name",
			    plot->ceiling_name);
}

static void print_sizes(const struct chart *chart)
{
	static const char *const units[] = { "B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB" };
	int step = (int)((chart->right - chart->left) / MOST_TICKS) + 1;
	char text[32];

	for (int power = (int)ceil(chart->left); power <= chart->right; power += step)
		chart_x_label(chart, power,
			      TEXT_SET(text, "%u %s", BIT(power % 10), units[power / 10]));
}

static void print_point(const struct chart *chart, const struct size_point *point)
{
	double x = chart_x(chart, log2(point->bytes));

	fputs("<g><title>", chart->out);
	markup_print_text(chart->out, "%s: %s", point->name, format_rate(point->rate).text);
	fputs("</title>", chart->out);
	if (isfinite(point->baseline))
		print_shape(chart->out, &baseline, x, chart_y(chart, point->baseline));
	if (isfinite(point->target))
		print_shape(chart->out, &target, x, chart_y(chart, point->target));
	/* A point that failed with no rate must still show. */
	print_shape(chart->out, &results[point->mark], x, chart_y(chart, point->rate));
	fputs("</g>\n", chart->out);
}

void size_plot_print(FILE *out, const struct size_plot *plot)
{
	const struct size_point *end = plot->points + plot->count;
	struct chart chart = { out, INFINITY, -INFINITY };
	double x;

	if (plot->to_bytes) {
		chart.left = log2(plot->from_bytes) - MARGIN;
		chart.right = log2(plot->to_bytes) + MARGIN;
	}
	for (const struct size_point *point = plot->points; point < end; point++) {
		chart.left = fmin(chart.left, fmax(log2(point->bytes) - MARGIN, 0));
		chart.right = fmax(chart.right, log2(point->bytes) + MARGIN);
		chart.top =
			fmax(fmax(chart.top, point->rate), fmax(point->target, point->baseline));
	}
	for (int step = 0; step <= CEILING_STEPS; step++)
		chart.top = fmax(chart.top, ceiling_at_step(&chart, plot, step, &x));
	chart.top *= HEADROOM;
	if (!chart_start(&chart, plot->title, HEIGHT))
		return;
	chart_y_axis(&chart, format_rate);
	print_sizes(&chart);
	print_ceiling(&chart, plot);
	for (const struct size_point *point = plot->points; point < end; point++)
		print_point(&chart, point);
	chart_end(&chart, NULL);
}

void size_plot_print_key(FILE *out)
{
	const struct shape *const shapes[] = {
		&results[MARK_GOOD], &results[MARK_DOUBT],
		&results[MARK_BAD],  &target,
		&baseline,	     &ceiling,
	};

	fputs("<p class=\"key\">", out);
	for (size_t i = 0; i < ARRAY_SIZE(shapes); i++) {
		fprintf(out, "<span><svg aria-hidden=\"true\" viewBox=\"0 0 %d %d\">", KEY_BOX,
			KEY_BOX);
		print_shape(out, shapes[i], KEY_BOX / 2.0, KEY_BOX / 2.0);
		fputs("</svg>", out);
		markup_print_text(out, "%s", shapes[i]->meaning);
		fputs("</span>\n", out);
	}
	fputs("</p>\n", out);
}
