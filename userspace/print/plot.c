// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "print/plot.h"

#define HEIGHT 134
#define LANE_HEIGHT 30
#define LANE_GAP 6
#define KEY_HEIGHT 12
#define SAMPLE_WIDTH 26
#define HEADROOM 1.08
#define MOST_LABELS 8
/* A lane that never rises above this would look empty. */
#define LEAST_SHARE 0.005

static struct chart chart_of(FILE *out, const struct plot *plot)
{
	struct chart chart = { .out = out };

	if (plot->count) {
		chart.left = plot->points[0].from;
		chart.right = plot->points[plot->count - 1].to;
	}
	return chart;
}

static void print_x_axis(const struct chart *chart, const struct plot *plot)
{
	if (!plot->points->label) {
		chart_time_axis(chart);
		return;
	}
	for (size_t i = 0; i < plot->count; i += (plot->count - 1) / MOST_LABELS + 1)
		chart_x_label(chart, (plot->points[i].from + plot->points[i].to) / 2,
			      plot->points[i].label);
}

static void print_box(const struct chart *chart, const char *style, double from, double to)
{
	if (to > from)
		fprintf(chart->out, "<path class=\"%s\" d=\"M%.1f %.0fH%.1fV%.0fH%.1fZ\"/>\n",
			style, chart_x(chart, from), chart->y_top, chart_x(chart, to),
			chart->y_bottom, chart_x(chart, from));
}

static void print_unjudged(const struct chart *chart, const struct plot *plot)
{
	if (!(plot->judged_to > plot->judged_from))
		return;
	print_box(chart, "trimmed", chart->left, plot->judged_from);
	print_box(chart, "trimmed", plot->judged_to, chart->right);
}

/* The range is stroked, so that a dip shows however narrow it is. */
static void print_points(const struct chart *chart, const struct plot *plot)
{
	const struct plot_point *first = plot->points, *end = first + plot->count;
	bool joined = false;

	fputs("<path class=\"range\" d=\"", chart->out);
	for (const struct plot_point *point = first; point < end; point++)
		if (point->low < point->high)
			fprintf(chart->out, "M%.1f %.1fV%.1f",
				chart_x(chart, (point->from + point->to) / 2),
				chart_y(chart, point->high), chart_y(chart, point->low));
	fputs("\"/>\n<path class=\"mean\" d=\"", chart->out);
	for (const struct plot_point *point = first; point < end; point++) {
		if (isfinite(point->value))
			fprintf(chart->out, "%c%.1f %.1fH%.1f", joined ? 'L' : 'M',
				chart_x(chart, point->from), chart_y(chart, point->value),
				chart_x(chart, point->to));
		joined = isfinite(point->value);
	}
	fputs("\"/>\n", chart->out);
}

/* Levels often lie close to the data, so their names go over the chart, from @x on. */
static void print_level(const struct chart *chart, const struct plot *plot,
			const struct plot_level *level, const char *style, int x)
{
	char text[96];

	if (!(level->value > 0))
		return;
	chart_rule(chart, style, level->value);
	fprintf(chart->out, "<path class=\"%s\" d=\"M%d %dh%d\"/>\n", style, x, CHART_TOP,
		SAMPLE_WIDTH);
	chart_label(chart, x + SAMPLE_WIDTH + 5, CHART_TOP + 4, "start name",
		    TEXT_SET(text, "%s %s", level->name, plot->format(level->value).text));
}

void plot_print(FILE *out, const struct plot *plot)
{
	struct chart chart = chart_of(out, plot);

	chart.top = fmax(plot->bound.value, plot->earlier.value);
	for (size_t i = 0; i < plot->count; i++)
		chart.top = fmax(chart.top, fmax(plot->points[i].value, plot->points[i].high));
	chart.top *= HEADROOM;
	if (!chart_start(&chart, plot->title, HEIGHT))
		return;
	chart.y_top += KEY_HEIGHT;
	print_unjudged(&chart, plot);
	chart_y_axis(&chart, plot->format);
	print_x_axis(&chart, plot);
	print_points(&chart, plot);
	print_level(&chart, plot, &plot->earlier, "earlier", CHART_RIGHT - 155);
	print_level(&chart, plot, &plot->bound, "bound", CHART_LEFT);
	chart_end(&chart, NULL);
}

static bool is_drawn(const struct plot *plot, const struct plot_lane *lane)
{
	for (size_t i = 0; i < plot->count && !isnan(lane->mean); i++)
		if (lane->share[i] >= LEAST_SHARE)
			return true;
	return false;
}

static void print_lane(const struct chart *chart, const struct plot *plot,
		       const struct plot_lane *lane)
{
	print_box(chart, "lane", chart->left, chart->right);
	print_unjudged(chart, plot);
	fprintf(chart->out, "<path class=\"%s\" d=\"M%d %.0f", lane->is_stall ? "stall" : "busy",
		CHART_LEFT, chart->y_bottom);
	for (size_t i = 0; i < plot->count; i++)
		fprintf(chart->out, "V%.1fH%.1f", chart_y(chart, lane->share[i]),
			chart_x(chart, plot->points[i].to));
	fprintf(chart->out, "V%.0fZ\"/>\n", chart->y_bottom);
	chart_label(chart, CHART_LEFT - 6, chart->y_top + 12, "end name", lane->name);
	chart_label(chart, CHART_LEFT - 6, chart->y_top + 25, "end",
		    format_percent(lane->mean).text);
}

void plot_print_lanes(FILE *out, const struct plot *plot, const struct plot_lane *lanes,
		      size_t count)
{
	struct chart chart = chart_of(out, plot), strip;
	char empty[256] = "", key[320];
	unsigned int drawn = 0;

	for (size_t i = 0; i < count; i++)
		if (is_drawn(plot, &lanes[i]))
			drawn++;
		else if (!isnan(lanes[i].mean))
			TEXT_JOIN(empty, ", ", "%s", lanes[i].name);
	chart.top = 1;
	if (!drawn ||
	    !chart_start(&chart, plot->title, drawn * (LANE_HEIGHT + LANE_GAP) - LANE_GAP))
		return;
	strip = chart;
	for (size_t i = 0; i < count; i++) {
		if (!is_drawn(plot, &lanes[i]))
			continue;
		strip.y_bottom = strip.y_top + LANE_HEIGHT;
		print_lane(&strip, plot, &lanes[i]);
		strip.y_top = strip.y_bottom + LANE_GAP;
	}
	print_x_axis(&chart, plot);
	TEXT_SET(key, "Under %s throughout: %s.", format_percent(LEAST_SHARE).text, empty);
	chart_end(&chart, *empty ? key : NULL);
}
