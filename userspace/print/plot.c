// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "print/markup.h"
#include "print/plot.h"

#define WIDTH 470
#define HEIGHT 200
#define LEFT 66
#define RIGHT (WIDTH - 24)
#define TOP 10
#define BOTTOM (HEIGHT - 24)
#define TICKS 4
#define MOST_LABELS 8

struct frame {
	FILE *out;
	const struct plot *plot;
	double left, right, top; /* in the plot's units */
};

static double x_of(const struct frame *frame, double value)
{
	return LEFT + (RIGHT - LEFT) * (value - frame->left) / (frame->right - frame->left);
}

static double y_of(const struct frame *frame, double value)
{
	return BOTTOM - (BOTTOM - TOP) * fmax(value, 0) / frame->top;
}

/* 1, 2 or 5 times a power of ten, that divides @length into about TICKS parts. */
static double tick_step(double length)
{
	double power = pow(10, floor(log10(length / TICKS))), lead = length / TICKS / power;

	return power * (lead < 1.5 ? 1 : lead < 3.5 ? 2 : lead < 7.5 ? 5 : 10);
}

static void print_label(FILE *out, double x, double y, const char *anchor, const char *text)
{
	fprintf(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">", x, y, anchor);
	markup_print_text(out, "%.40s", text);
	fputs("</text>\n", out);
}

static void print_rule(const struct frame *frame, const char *style, double value)
{
	fprintf(frame->out, "<path class=\"%s\" d=\"M%d %.1fH%d\"/>\n", style, LEFT,
		y_of(frame, value), RIGHT);
}

static void print_axes(const struct frame *frame)
{
	const struct plot *plot = frame->plot;
	double step = tick_step(frame->top), first;

	for (int i = 0; i * step <= frame->top; i++) {
		print_rule(frame, "grid", i * step);
		print_label(frame->out, LEFT - 6, y_of(frame, i * step) + 4, "end",
			    i ? plot->format(i * step).text : "0");
	}
	if (plot->points->label) {
		for (size_t i = 0; i < plot->count; i += (plot->count - 1) / MOST_LABELS + 1)
			print_label(frame->out,
				    x_of(frame, (plot->points[i].from + plot->points[i].to) / 2),
				    HEIGHT - 6, "middle", plot->points[i].label);
		return;
	}
	step = tick_step(frame->right - frame->left);
	first = ceil(frame->left / step) * step;
	for (int i = 0; i <= 2 * TICKS && first + i * step <= frame->right; i++)
		print_label(frame->out, x_of(frame, first + i * step), HEIGHT - 6, "middle",
			    format_time(first + i * step).text);
}

static void print_shade(const struct frame *frame, double from, double to)
{
	if (to > from)
		fprintf(frame->out, "<path class=\"trimmed\" d=\"M%.1f %dH%.1fV%dH%.1fZ\"/>\n",
			x_of(frame, from), TOP, x_of(frame, to), BOTTOM, x_of(frame, from));
}

/* The range is stroked, so that a dip shows however narrow it is. */
static void print_points(const struct frame *frame)
{
	const struct plot_point *first = frame->plot->points, *end = first + frame->plot->count;
	bool joined = false;

	fputs("<path class=\"range\" d=\"", frame->out);
	for (const struct plot_point *point = first; point < end; point++)
		if (point->low < point->high)
			fprintf(frame->out, "M%.1f %.1fV%.1f",
				x_of(frame, (point->from + point->to) / 2),
				y_of(frame, point->high), y_of(frame, point->low));
	fputs("\"/>\n<path class=\"mean\" d=\"", frame->out);
	for (const struct plot_point *point = first; point < end; point++) {
		if (isfinite(point->value))
			fprintf(frame->out, "%c%.1f %.1fH%.1f", joined ? 'L' : 'M',
				x_of(frame, point->from), y_of(frame, point->value),
				x_of(frame, point->to));
		joined = isfinite(point->value);
	}
	fputs("\"/>\n", frame->out);
}

static void start_figure(FILE *out, const char *title)
{
	fputs("<figure><figcaption>", out);
	markup_print_text(out, "%s", title);
	fputs("</figcaption>\n", out);
}

void plot_print(FILE *out, const struct plot *plot)
{
	struct frame frame = { out, plot, .top = plot->reference };
	char text[96];

	for (size_t i = 0; i < plot->count; i++)
		frame.top = fmax(frame.top, fmax(plot->points[i].value, plot->points[i].high));
	if (!plot->count || !isnormal(frame.top) || frame.top < 0)
		return;
	frame.top *= 1.15;
	frame.left = plot->points[0].from;
	frame.right = plot->points[plot->count - 1].to;
	if (!isnormal(frame.right - frame.left))
		return;
	start_figure(out, plot->title);
	fprintf(out, "<svg role=\"img\" viewBox=\"0 0 %d %d\">\n", WIDTH, HEIGHT);
	if (plot->judged_to > plot->judged_from) {
		print_shade(&frame, frame.left, plot->judged_from);
		print_shade(&frame, plot->judged_to, frame.right);
	}
	print_axes(&frame);
	print_points(&frame);
	if (isfinite(plot->reference)) {
		print_rule(&frame, "reference", plot->reference);
		print_label(out, RIGHT, y_of(&frame, plot->reference) - 6, "end",
			    TEXT_SET(text, "%s %s", plot->reference_name,
				     plot->format(plot->reference).text));
	}
	fputs("</svg></figure>\n", out);
}

void plot_print_shares(FILE *out, const char *title, const struct plot_share *shares, size_t count)
{
	start_figure(out, title);
	fputs("<div class=\"bar\">", out);
	for (size_t i = 0; i < count; i++)
		if (shares[i].share > 0)
			fprintf(out, "<i class=\"s%zu\" style=\"width:%.2f%%\"></i>", i,
				100 * fmin(shares[i].share, 1));
	fputs("</div>\n<p class=\"key\">", out);
	for (size_t i = 0; i < count; i++) {
		if (isnan(shares[i].share))
			continue;
		fprintf(out, "<span><i class=\"s%zu\"></i>", i);
		markup_print_text(out, "%s %s", shares[i].name,
				  format_percent(shares[i].share).text);
		fputs("</span> ", out);
	}
	fputs("</p></figure>\n", out);
}
