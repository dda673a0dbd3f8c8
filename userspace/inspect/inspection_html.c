// SPDX-License-Identifier: GPL-2.0-or-later
/* One device as a page: its path, and its ceiling with what was measured. */
#include <math.h>

#include "base/alloc.h"
#include "inspect/diagnosis_report.h"
#include "inspect/inspection_html.h"
#include "inspect/inspection_report.h"
#include "print/markup.h"
#include "print/page.h"
#include "print/size_plot.h"

/* In pixels. */
#define BOX_HEIGHT 36
#define LINK_HEIGHT 48
#define BUS_HEIGHT 10
#define LANE_PITCH 4
#define LANES_LEFT 20
#define LINK_TEXT_LEFT 160
#define NAME_CHARACTERS 72

static const struct inspected_link *link_below(const struct inspection *inspection,
					       const struct function *upper)
{
	for (unsigned int i = 0; i < inspection->link_count; i++)
		if (inspection->link[i].upper == upper)
			return &inspection->link[i];
	return NULL;
}

static void draw_text(FILE *out, int x, int y, const char *style, const char *text)
{
	fprintf(out, "<text x=\"%d\" y=\"%d\" style=\"%s\">", x, y, style);
	markup_print_text(out, "%s", text);
	fputs("</text>\n", out);
}

static void draw_function(FILE *out, int y, const struct function *function)
{
	char text[sizeof(function->name) + 4];

	fprintf(out,
		"<rect x=\"1\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"4\" fill=\"#f1f3f6\" stroke=\"#8791a3\"/>\n",
		y, CHART_WIDTH - 2, BOX_HEIGHT);
	TEXT_SET(text, "%s, %s", function_label(function).text,
		 format_function_type(function).text);
	draw_text(out, 10, y + 15, "fill:#1c2330;font-weight:600", text);
	if (snprintf(text, NAME_CHARACTERS, "%s", function->name) >= NAME_CHARACTERS)
		TEXT_ADD(text, "...");
	draw_text(out, 10, y + 29, "", text);
}

/* A line for each lane that it has, and a dotted one for each that it could have. */
static void draw_link(FILE *out, int y, const struct inspection *inspection,
		      const struct inspected_link *link)
{
	struct link could = inspected_link_end(link)->hop.max_link;
	bool is_real = link->kind == LINK_REAL;
	char text[128];

	for (unsigned int lane = 0; lane < link->now.width || (is_real && lane < could.width);
	     lane++)
		fprintf(out, "<path class=\"%s\" d=\"M%u %dv%d\"/>",
			is_real && lane < link->now.width ? "mean" : "earlier",
			LANES_LEFT + lane * LANE_PITCH, y, LINK_HEIGHT);
	TEXT_SET(text, "%s", link_format(link->now).text);
	if (!is_real)
		TEXT_ADD(text, ", nominal: %s",
			 link->kind == LINK_TUNNEL ? "a tunnel" : "no real link");
	else if (!isnan(link_capacity(link->now)))
		TEXT_ADD(text, ": %g GT/s a lane, %s", link_speed_gts(link->now),
			 format_rate(link_capacity(link->now)).text);
	draw_text(out, LINK_TEXT_LEFT, y + 21, "fill:#1c2330;font-weight:600", text);
	TEXT_SET(text, "%s", link == inspection->tightest ? "The tightest link. " : "");
	if (is_real && (could.generation > link->now.generation || could.width > link->now.width))
		TEXT_ADD(text, "Its %s end could do %s.", link->lower ? "lower" : "upper",
			 link_format(could).text);
	draw_text(out, LINK_TEXT_LEFT, y + 35, "", text);
}

/* From the top down. With no @out it only measures. Returns the height. */
static int draw_path(FILE *out, const struct inspection *inspection)
{
	const struct inspected_link *loose = link_below(inspection, NULL);
	int y = 1;

	if (loose && out)
		draw_link(out, y, inspection, loose);
	y += loose ? LINK_HEIGHT : 0;
	for (unsigned int i = inspection->hop_count; i--;) {
		const struct inspected_link *link = link_below(inspection, inspection->hop[i]);

		if (out)
			draw_function(out, y, inspection->hop[i]);
		y += BOX_HEIGHT;
		if (link && !i && inspection_link_is_down(inspection))
			break;
		if (link && out)
			draw_link(out, y, inspection, link);
		else if (i && out)
			fprintf(out, "<path class=\"bound\" d=\"M%d %dv%d\"/>", LANES_LEFT, y,
				BUS_HEIGHT);
		y += link ? LINK_HEIGHT : BUS_HEIGHT;
	}
	return y;
}

static void print_path(FILE *out, const struct inspection *inspection)
{
	fprintf(out,
		"<figure><figcaption>The path, with a line for each lane</figcaption>\n"
		"<svg role=\"img\" aria-label=\"The path\" viewBox=\"0 0 %d %d\">\n",
		CHART_WIDTH, draw_path(NULL, inspection));
	draw_path(out, inspection);
	fputs("</svg></figure>\n", out);
}

struct curve {
	struct ceiling_terms terms;
	enum dma_direction direction;
};

static double curve_at(const void *context, unsigned int bytes)
{
	const struct curve *curve = context;

	return ceiling_in(curve->terms, bytes, curve->direction);
}

/* Each run at the size that was judged, and the other sizes of a sweep. */
static size_t gather_points(const struct diagnosis *diagnosis, struct size_point *points)
{
	const struct benchmark *benchmark = diagnosis->benchmark;
	struct size_point point = { "measured", diagnosis->transfer_bytes, .target = NAN,
				    .baseline = NAN, .mark = MARK_NONE };
	size_t count = 0;

	for (size_t i = 0; i < benchmark->count; i++) {
		point.rate = benchmark->rate[i];
		points[count++] = point;
	}
	for (size_t i = 0; i < benchmark->sweep_count; i++) {
		point.bytes = (double)benchmark->sweep[i].bytes;
		point.rate = benchmark->sweep[i].rate;
		if (point.bytes != diagnosis->transfer_bytes)
			points[count++] = point;
	}
	return count;
}

static void print_ceiling(FILE *out, const struct inspection *inspection,
			  const struct diagnosis *diagnosis)
{
	static const char *const titles[] = {
		[DIRECTION_UNKNOWN] = "The ceiling of one direction, by transfer size",
		[DIRECTION_READ] = "The ceiling of reads, by transfer size",
		[DIRECTION_WRITE] = "The ceiling of writes, by transfer size",
		[DIRECTION_BOTH] = "The ceiling of both directions together, by transfer size",
	};
	struct size_point *points =
		xcalloc(BENCHMARK_MAX_FIGURES + BENCHMARK_MAX_SIZES, sizeof(*points));
	struct curve curve = { inspection->bound,
			       diagnosis ? diagnosis->benchmark->direction : DIRECTION_UNKNOWN };
	char title[128];
	struct size_plot plot = { title,
				  points,
				  .ceiling_name = "ceiling",
				  .ceiling = curve_at,
				  .context = &curve,
				  .from_bytes = CEILING_SMALLEST_BYTES,
				  .to_bytes = CEILING_LARGEST_BYTES };

	TEXT_SET(title, "%s%s", titles[curve.direction], diagnosis ? "; dots are measured" : "");
	plot.count = diagnosis ? gather_points(diagnosis, points) : 0;
	if (!isnan(curve_at(&curve, CEILING_LARGEST_BYTES)))
		size_plot_print(out, &plot);
	free(points);
}

void inspection_print_html(FILE *out, const struct inspection *inspection,
			   const struct diagnosis *diagnosis)
{
	const struct function *device = inspection->device;
	struct document document = {};

	page_start(out, MARK_NONE, function_label(device).text, device->name);
	if (diagnosis)
		diagnosis_describe_lead(&document, diagnosis);
	page_print(out, &document);
	fputs("<div class=\"plots\">\n", out);
	print_path(out, inspection);
	print_ceiling(out, inspection, diagnosis);
	fputs("</div>\n", out);
	if (diagnosis)
		diagnosis_describe(&document, diagnosis);
	page_print(out, &document);
	inspection_describe_body(&document, inspection);
	page_print(out, &document);
	page_end(out);
}
