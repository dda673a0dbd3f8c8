// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "base/alloc.h"
#include "gate/verdict_sections.h"
#include "print/plot.h"

static const struct window *window_at(const struct run *run, size_t index)
{
	return &run->seen.recording->series.window[index];
}

static struct plot plot_over_time(const struct run *run, const char *title,
				  struct plot_point *points)
{
	const struct recording *recording = run->seen.recording;
	const struct steadiness *steadiness = &run->seen.steadiness;
	struct plot plot = { title, points, recording->series.count, .format = format_rate };

	for (size_t i = 0; i < plot.count; i++) {
		const struct span *span = &window_at(run, i)->span;
		double seconds = SPAN(span, CYCLES) / (double)recording->facts.clock_hz;

		points[i] = (struct plot_point){ span->start_s, .to = span->start_s + seconds };
	}
	if (steadiness->count) {
		plot.judged_from = points[steadiness->first].from;
		plot.judged_to = points[steadiness->first + steadiness->count - 1].to;
	}
	return plot;
}

static double rate_in(const struct run *run, enum figure_id figure, const struct span *span)
{
	return ratio(figures[figure].amount(span), SPAN(span, CYCLES)) * run->seen.clock_hz;
}

static void print_rate(FILE *out, const struct verdict *verdict)
{
	const struct run *run = &verdict->run;
	struct plot_point points[SERIES_MAX_WINDOWS];
	struct plot plot = plot_over_time(run, "Rate against target", points);
	bool useful = run->contract->basis == BASIS_USEFUL && !run->targets[0].unknown;

	for (size_t i = 0; i < plot.count; i++) {
		const struct window *window = window_at(run, i);
		double scale = run->seen.clock_hz;

		if (useful)
			scale *= ratio(span_useful_bytes(&window->span),
				       span_payload_bytes(&window->span));
		points[i].value = scale * span_bytes_per_cycle(&window->span);
		points[i].low = scale * window->lowest;
		points[i].high = scale * window->highest;
	}
	if (run->targets[0].unknown)
		plot.title = "Tapped payload rate against target";
	else
		plot.earlier = (struct plot_level){ "baseline", verdict->baseline.rate };
	plot.bound = (struct plot_level){ "target", (double)contract_tightest_rate(run->contract) };
	plot_print(out, &plot);
}

/* Against the key of [target] that names this direction, or else its share of the rate. */
static void print_direction(FILE *out, const struct verdict *verdict, bool reads)
{
	static const enum figure_id by_basis[][2] = {
		[BASIS_PAYLOAD] = { FIGURE_WRITE_PART, FIGURE_READ_PART },
		[BASIS_USEFUL] = { FIGURE_USEFUL_WRITE_PART, FIGURE_USEFUL_READ_PART },
	};
	const struct run *run = &verdict->run, *old = verdict->judging.baseline;
	const struct target_result *own = run_target(run, reads ? "read_rate" : "write_rate");
	enum figure_id figure = own ? own->target.figure : by_basis[run->contract->basis][reads];
	struct plot_point points[SERIES_MAX_WINDOWS];
	struct plot plot =
		plot_over_time(run, reads ? "Reads, from the host" : "Writes, to the host", points);
	uint64_t share = (reads ? contract_read_rate : contract_write_rate)(run->contract);

	if (isnan(figure_value(figure, &run->seen.measurement)))
		return;
	for (size_t i = 0; i < plot.count; i++)
		points[i].value = rate_in(run, figure, &window_at(run, i)->span);
	if (own)
		plot.bound = (struct plot_level){ "target", own->target.bound };
	else
		plot.bound = (struct plot_level){ "share of the target", (double)share };
	if (old)
		plot.earlier = (struct plot_level){ "baseline",
						    figure_value(figure, &old->seen.measurement) };
	plot_print(out, &plot);
}

static void print_occupancy(FILE *out, const struct run *run)
{
	struct plot_point points[SERIES_MAX_WINDOWS];
	struct plot plot = plot_over_time(run, "Tags in use against the pool", points);

	for (size_t i = 0; i < plot.count; i++) {
		const struct window *window = window_at(run, i);

		points[i].value = span_occupancy(&window->span);
		points[i].low = window->least_occupancy;
		points[i].high = SPAN(&window->span, OCCUPANCY_MAX);
	}
	plot.format = format_number;
	plot.bound = (struct plot_level){ "usable", run->seen.measurement.usable_tags };
	plot_print(out, &plot);
}

static void print_cycles(FILE *out, const struct run *run, bool reads)
{
	struct measurement part = run->seen.measurement;
	const struct direction *direction = reads ? &part.reads : &part.writes;
	double(*shares)[SERIES_MAX_WINDOWS] = xcalloc(1 + STALL_COUNT, sizeof(*shares));
	struct plot_lane lanes[1 + STALL_COUNT] = { { "issuing", shares[0], direction->issuing } };
	struct plot_point points[SERIES_MAX_WINDOWS];
	struct plot plot = plot_over_time(run,
					  reads ? "Read cycles: issuing, and stalls" :
						  "Write cycles: issuing, and stalls",
					  points);

	for (enum stall stall = 0; stall < STALL_COUNT; stall++)
		lanes[1 + stall] = (struct plot_lane){ stall_name(stall), shares[1 + stall],
						       direction->stall[stall], true };
	for (size_t i = 0; i < plot.count; i++) {
		const struct stretch window = { window_at(run, i)->span, 1, NAN, NAN };

		measurement_take_part(run->seen.recording, &window, run->seen.clock_hz, &part);
		shares[0][i] = direction->issuing;
		for (enum stall stall = 0; stall < STALL_COUNT; stall++)
			shares[1 + stall][i] = direction->stall[stall];
	}
	plot_print_lanes(out, &plot, lanes, ARRAY_SIZE(lanes));
	free(shares);
}

static void print_sweep(FILE *out, const struct verdict *verdict)
{
	const struct sweep *sweep = verdict->judging.sweep;
	struct plot_point points[SWEEP_MAX_STEPS];
	const struct plot plot = {
		"Rate against load",
		points,
		sweep->count,
		format_rate,
		.bound = { "target", (double)contract_tightest_rate(verdict->run.contract) },
	};

	for (unsigned int i = 0; i < sweep->count; i++)
		points[i] = (struct plot_point){ i, i + 0.4, sweep->step[i].rate,
						 .label = sweep->step[i].load };
	plot_print(out, &plot);
}

static void print_figures(FILE *out, const struct verdict *verdict)
{
	const struct benchmark *benchmark = verdict->judging.benchmark;
	struct plot_point *points = xcalloc(benchmark->count, sizeof(*points));
	struct formatted *numbers = xcalloc(benchmark->count, sizeof(*numbers));
	const struct plot plot = {
		"Each run's figure against target",
		points,
		benchmark->count,
		format_rate,
		.bound = { "target", (double)contract_tightest_rate(verdict->run.contract) },
	};

	for (size_t i = 0; i < benchmark->count; i++) {
		numbers[i] = format_number((double)i + 1);
		points[i] = (struct plot_point){ (double)i, (double)i + 1, benchmark->rate[i],
						 .label = numbers[i].text };
	}
	fputs("<div class=\"plots\">\n", out);
	plot_print(out, &plot);
	fputs("</div>\n", out);
	free(numbers);
	free(points);
}

void verdict_print_plots(FILE *out, const struct verdict *verdict)
{
	const struct run *run = &verdict->run;
	const struct measurement *m = &run->seen.measurement;

	if (verdict->judging.benchmark)
		print_figures(out, verdict);
	if (!run->seen.measured)
		return;
	fputs("<div class=\"plots\">\n", out);
	print_rate(out, verdict);
	if (m->reads.active)
		print_occupancy(out, run);
	if (m->reads.active && m->writes.active) {
		print_direction(out, verdict, true);
		print_direction(out, verdict, false);
	}
	if (m->reads.active)
		print_cycles(out, run, true);
	if (m->writes.active)
		print_cycles(out, run, false);
	if (verdict->judging.sweep)
		print_sweep(out, verdict);
	fputs("</div>\n<p class=\"key\">Times are the device's. Each strip is 100% high. "
	      "Shaded ends are not judged. Pale lines span the least and most in a window.</p>\n",
	      out);
}
