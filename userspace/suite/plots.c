// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "base/alloc.h"
#include "gate/verdict_sections.h"
#include "print/size_plot.h"
#include "suite/report.h"

static bool share_a_ceiling(const struct point_result *a, const struct point_result *b)
{
	return a->read_share == b->read_share && link_equal(a->link.link, b->link.link) &&
	       a->link.mps_bytes == b->link.mps_bytes && a->link.mrrs_bytes == b->link.mrrs_bytes &&
	       a->link.address_bits == b->link.address_bits;
}

/* Completions come down the link. Writes go up it, and so do the requests for the reads. */
static double ceiling_of(const void *context, unsigned int bytes)
{
	const struct point_result *point = context;
	const struct ceiling_terms *terms = &point->link;
	struct ceiling alone = ceiling_at(*terms, bytes);
	double reads = point->read_share, up;
	double requests = ceil(ratio(bytes, terms->mrrs_bytes)) *
			  link_tlp_cost(terms->link, terms->address_bits, terms->ecrc).request;

	up = (1 - reads) / alone.write + reads * requests / bytes / link_capacity(terms->link);
	return 1 / fmax(reads / alone.read, up);
}

static const char *title_of(const struct point_result *point, char *buffer, size_t size)
{
	if (point->read_share == 1)
		text_set(buffer, size, "Reads");
	else if (point->read_share == 0)
		text_set(buffer, size, "Writes");
	else
		text_set(buffer, size, "Both ways, %s reads",
			 format_percent(point->read_share).text);
	return buffer;
}

/* Plots the point at @first with the later ones that share its ceiling, and ticks them off. */
static void print_plot(FILE *out, const struct suite_result *result, unsigned int first,
		       bool *plotted)
{
	struct size_point *points = xcalloc(result->count, sizeof(*points));
	char title[64], link[64];
	struct size_plot plot = { title_of(&result->point[first], title, sizeof(title)), points,
				  .ceiling_name = link, .ceiling = ceiling_of,
				  .context = &result->point[first] };

	TEXT_SET(link, "ceiling: %s, MPS %u B", link_format(result->point[first].link.link).text,
		 result->point[first].link.mps_bytes);
	for (unsigned int i = first; i < result->count; i++) {
		const struct point_result *point = &result->point[i];

		if (i != first && !share_a_ceiling(point, &result->point[first]))
			continue;
		plotted[i] = true;
		points[plot.count++] = (struct size_point){
			.name = point->point->name,
			.bytes = point->transfer_bytes,
			.rate = point->rate,
			.target = point->target_rate,
			.baseline = point->baseline.given ? point->baseline.rate : NAN,
			.mark = outcome_mark(point->outcome),
		};
	}
	size_plot_print(out, &plot);
	free(points);
}

void suite_print_plots(FILE *out, const struct suite_result *result)
{
	bool plotted[SUITE_MAX_POINTS] = {};

	fputs("<h2>Rate against transfer size</h2>\n<div class=\"plots sizes\">\n", out);
	for (unsigned int i = 0; i < result->count; i++)
		if (!plotted[i])
			print_plot(out, result, i, plotted);
	fputs("</div>\n", out);
	size_plot_print_key(out);
}
