// SPDX-License-Identifier: GPL-2.0-or-later
/* One page that needs nothing else: no script, and no request to any host. */
#include <math.h>

#include "gate/verdict_formats.h"
#include "gate/verdict_sections.h"
#include "print/markup.h"
#include "print/plot.h"

static const char head[] =
	"<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
	"<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
	"<meta http-equiv=\"Content-Security-Policy\" "
	"content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
	"<style>\n"
	"body{font:15px/1.45 system-ui,sans-serif;color:#1c2330;background:#fff;max-width:980px;"
	"margin:24px auto;padding:0 16px;overflow-wrap:break-word;print-color-adjust:exact}\n"
	"h1{font-size:21px;font-weight:500}\n"
	"h1 b{color:#fff;padding:3px 12px;border-radius:4px;margin-right:8px;white-space:nowrap}\n"
	".pass{background:#1a7f45}.conditional{background:#a16207}.fail{background:#bf2a2a}\n"
	"h2{font-size:17px;margin:28px 0 6px}\n"
	".scroll{overflow-x:auto;margin-bottom:12px}table{border-collapse:collapse}\n"
	"th,td{text-align:left;vertical-align:top;padding:3px 20px 3px 0}\n"
	"th{color:#566074;font-weight:600}tr+tr td{border-top:1px solid #e2e6ec}\n"
	"td:not(:last-child),th{white-space:nowrap}.fields tr td{border:0}\n"
	".number{text-align:right;font-variant-numeric:tabular-nums}\n"
	".plots{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(100%,380px),1fr));"
	"gap:8px 24px}\n"
	"figure{margin:8px 0;break-inside:avoid}figcaption{font-weight:600;margin-bottom:4px}\n"
	"svg text{font-size:11px;fill:#566074}svg path{fill:none}.grid{stroke:#e2e6ec}\n"
	".mean{stroke:#1f5fbf;stroke-width:2}.range{stroke:#8fb2e6;stroke-width:1.5}\n"
	".reference{stroke:#bf2a2a;stroke-dasharray:5 4}svg .trimmed{fill:#eef0f4}\n"
	".bar{display:flex;height:24px;background:#eef0f4}.key{margin:6px 0;font-size:13px}\n"
	".key span{display:inline-block;margin-right:12px}\n"
	".key i{display:inline-block;width:10px;height:10px;margin-right:4px}\n"
	".s0{background:#1f5fbf}.s1{background:#e69f00}.s2{background:#cc79a7}\n"
	".s3{background:#9aa4b5}.s4{background:#009e73}.s5{background:#d55e00}.s6{background:#6b4c9a}\n"
	"</style>\n";

static struct plot plot_over_time(const struct run *run, struct plot_point *points)
{
	const struct series *series = &run->seen.recording->series;
	const struct steadiness *steadiness = &run->seen.steadiness;
	struct plot plot = { .points = points, .count = series->count };

	for (unsigned int i = 0; i < series->count; i++) {
		const struct span *span = &series->window[i].span;
		double seconds = SPAN(span, CYCLES) / (double)run->seen.recording->facts.clock_hz;

		points[i] = (struct plot_point){ span->start_s, .to = span->start_s + seconds };
	}
	if (steadiness->count) {
		plot.judged_from = points[steadiness->first].from;
		plot.judged_to = points[steadiness->first + steadiness->count - 1].to;
	}
	return plot;
}

static void print_rate(FILE *out, const struct run *run)
{
	struct plot_point points[SERIES_MAX_WINDOWS];
	struct plot plot = plot_over_time(run, points);
	bool useful = run->contract->basis == BASIS_USEFUL && !run->targets[0].unknown;

	for (size_t i = 0; i < plot.count; i++) {
		const struct window *window = &run->seen.recording->series.window[i];
		double scale = run->seen.clock_hz;

		if (useful)
			scale *= ratio(span_useful_bytes(&window->span),
				       span_payload_bytes(&window->span));
		points[i].value = scale * span_bytes_per_cycle(&window->span);
		points[i].low = scale * window->lowest;
		points[i].high = scale * window->highest;
	}
	plot.title = run->targets[0].unknown ? "Tapped payload rate against target" :
					       "Rate against target";
	plot.format = format_rate;
	plot.reference = (double)run->contract->rate_bytes_per_s;
	plot.reference_name = "target";
	plot_print(out, &plot);
}

static void print_occupancy(FILE *out, const struct run *run)
{
	struct plot_point points[SERIES_MAX_WINDOWS];
	struct plot plot = plot_over_time(run, points);

	for (size_t i = 0; i < plot.count; i++) {
		const struct window *window = &run->seen.recording->series.window[i];

		points[i].value = span_occupancy(&window->span);
		points[i].low = window->least_occupancy;
		points[i].high = SPAN(&window->span, OCCUPANCY_MAX);
	}
	plot.title = "Tags in use against the pool";
	plot.format = format_number;
	plot.reference = run->seen.measurement.usable_tags;
	plot.reference_name = "usable";
	plot_print(out, &plot);
}

static void print_cycles(FILE *out, const char *title, const struct direction *direction)
{
	struct plot_share shares[1 + STALL_COUNT] = { { "issuing", direction->issuing } };

	for (enum stall stall = 0; stall < STALL_COUNT; stall++)
		shares[1 + stall] =
			(struct plot_share){ stall_name(stall), direction->stall[stall] };
	if (direction->active)
		plot_print_shares(out, title, shares, ARRAY_SIZE(shares));
}

static void print_sweep(FILE *out, const struct verdict *verdict)
{
	const struct sweep *sweep = verdict->judging.sweep;
	struct plot_point points[SWEEP_MAX_STEPS];
	const struct plot plot = { "Rate against load",
				   points,
				   sweep->count,
				   format_rate,
				   (double)verdict->run.contract->rate_bytes_per_s,
				   .reference_name = "target" };

	for (unsigned int i = 0; i < sweep->count; i++)
		points[i] = (struct plot_point){ i, i + 0.4, sweep->step[i].rate,
						 .label = sweep->step[i].load };
	plot_print(out, &plot);
}

static void print_plots(FILE *out, const struct verdict *verdict)
{
	const struct run *run = &verdict->run;

	fputs("<div class=\"plots\">\n", out);
	print_rate(out, run);
	print_occupancy(out, run);
	print_cycles(out, "Read cycles", &run->seen.measurement.reads);
	print_cycles(out, "Write cycles", &run->seen.measurement.writes);
	if (verdict->judging.sweep)
		print_sweep(out, verdict);
	fputs("</div>\n<p class=\"key\">Times are the device's. Grey marks warm-up and drain, "
	      "which are not judged; pale lines reach the least and most within a window.</p>\n",
	      out);
}

void verdict_print_html(FILE *out, const struct verdict *verdict)
{
	const char *title = outcome_title(verdict->outcome);
	char subject[2 * CONTRACT_TEXT_BYTES];
	struct document document = {};

	verdict_subject(verdict, subject, sizeof(subject));
	fprintf(out, "%s<title>%s: ", head, title);
	markup_print_text(out, "%s", subject);
	fprintf(out, "</title></head><body>\n<h1><b class=\"%s\">%s</b> ",
		outcome_name(verdict->outcome), title);
	markup_print_text(out, "%s", subject);
	fputs("</h1>\n", out);
	verdict_describe_lead(&document, verdict);
	verdict_describe_terms(&document, verdict);
	markup_print_document(out, &document);
	if (verdict->run.seen.measured)
		print_plots(out, verdict);
	verdict_describe_details(&document, verdict);
	markup_print_document(out, &document);
	fputs("</body></html>\n", out);
}
