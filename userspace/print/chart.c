// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "print/chart.h"
#include "print/markup.h"

#define TICKS 4

bool chart_start(struct chart *chart, const char *title, double height)
{
	if (!isnormal(chart->top) || chart->top < 0 || !isnormal(chart->right - chart->left))
		return false;
	chart->y_top = CHART_TOP;
	chart->y_bottom = CHART_TOP + height;
	fputs("<figure><figcaption>", chart->out);
	markup_print_text(chart->out, "%s", title);
	fputs("</figcaption>\n<svg role=\"img\" aria-label=\"", chart->out);
	markup_print_text(chart->out, "%s", title);
	fprintf(chart->out, "\" viewBox=\"0 0 %d %.0f\">\n", CHART_WIDTH,
		chart->y_bottom + CHART_FOOT);
	return true;
}

void chart_end(const struct chart *chart, const char *key)
{
	fputs("</svg>", chart->out);
	if (key) {
		fputs("<p class=\"key\">", chart->out);
		markup_print_text(chart->out, "%s", key);
		fputs("</p>", chart->out);
	}
	fputs("</figure>\n", chart->out);
}

double chart_x(const struct chart *chart, double value)
{
	return CHART_LEFT +
	       (CHART_RIGHT - CHART_LEFT) * (value - chart->left) / (chart->right - chart->left);
}

double chart_y(const struct chart *chart, double value)
{
	return chart->y_bottom -
	       (chart->y_bottom - chart->y_top) * fmin(fmax(value, 0) / chart->top, 1);
}

void chart_label(const struct chart *chart, double x, double y, const char *style, const char *text)
{
	fprintf(chart->out, "<text x=\"%.1f\" y=\"%.1f\" class=\"%s\">", x, y, style);
	markup_print_text(chart->out, "%.40s", text);
	fputs("</text>\n", chart->out);
}

void chart_rule(const struct chart *chart, const char *style, double value)
{
	fprintf(chart->out, "<path class=\"%s\" d=\"M%d %.1fH%d\"/>\n", style, CHART_LEFT,
		chart_y(chart, value), CHART_RIGHT);
}

/* 1, 2 or 5 times a power of ten, that divides @length into about TICKS parts. */
static double tick_step(double length)
{
	double power = pow(10, floor(log10(length / TICKS))), lead = length / TICKS / power;

	if (lead < 1.5)
		return power;
	if (lead < 3.5)
		return 2 * power;
	return (lead < 7.5 ? 5 : 10) * power;
}

void chart_y_axis(const struct chart *chart, chart_format_fn *format)
{
	double step = tick_step(chart->top);

	for (int i = 0; i <= 2 * TICKS && i * step <= chart->top; i++) {
		chart_rule(chart, "grid", i * step);
		chart_label(chart, CHART_LEFT - 6, chart_y(chart, i * step) + 4, "end",
			    i ? format(i * step).text : "0");
	}
}

void chart_x_label(const struct chart *chart, double value, const char *text)
{
	chart_label(chart, chart_x(chart, value), chart->y_bottom + 16, "middle", text);
}

void chart_time_axis(const struct chart *chart)
{
	double step = tick_step(chart->right - chart->left);
	double first = ceil(chart->left / step) * step;

	for (int i = 0; i <= 2 * TICKS && first + i * step <= chart->right; i++)
		chart_x_label(chart, first + i * step, format_time(first + i * step).text);
}
