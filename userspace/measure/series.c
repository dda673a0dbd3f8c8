// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "base/statistics.h"
#include "measure/series.h"
#include "measure/thresholds.h"

static void window_add(struct window *window, const struct window *next)
{
	if (!window->merged) {
		*window = *next;
		return;
	}
	span_add(&window->span, &next->span);
	window->merged += next->merged;
	if (next->lowest < window->lowest) {
		window->lowest = next->lowest;
		window->lowest_at_s = next->lowest_at_s;
	}
	window->highest = fmax(window->highest, next->highest);
	window->least_occupancy = fmin(window->least_occupancy, next->least_occupancy);
}

struct window series_merge(const struct series *series, unsigned int first, unsigned int count)
{
	struct window whole = {};

	for (unsigned int i = first; i < first + count; i++)
		window_add(&whole, &series->window[i]);
	return whole;
}

struct stretch series_select_if(const struct series *series, unsigned int first, unsigned int count,
				bool (*keep)(const struct span *span, const void *context),
				const void *context)
{
	double peaks[SERIES_MAX_WINDOWS], shortest[SERIES_MAX_WINDOWS];
	struct stretch stretch = {};
	unsigned int timed = 0;

	for (unsigned int i = first; i < first + count; i++) {
		const struct span *span = &series->window[i].span;

		if (!keep(span, context))
			continue;
		span_add(&stretch.span, span);
		peaks[stretch.windows++] = SPAN(span, OCCUPANCY_MAX);
		if (!isnan(SPAN(span, RTT_MIN)))
			shortest[timed++] = SPAN(span, RTT_MIN);
	}
	stretch.occupancy_peak = statistics_median(peaks, stretch.windows);
	stretch.shortest_round_trip = statistics_median(shortest, timed);
	return stretch;
}

static bool is_between(const struct span *span, const void *context)
{
	const double *ends = context;
	double rate = span_bytes_per_cycle(span);

	return !(rate < ends[0] || rate >= ends[1]);
}

struct stretch series_select(const struct series *series, unsigned int first, unsigned int count,
			     double least, double most)
{
	const double ends[] = { least, most };

	return series_select_if(series, first, count, is_between, ends);
}

static void append(struct series *series, const struct window *window)
{
	if (series->count && series->window[series->count - 1].merged < 1ULL << series->halvings) {
		window_add(&series->window[series->count - 1], window);
		return;
	}
	if (series->count == SERIES_MAX_WINDOWS) {
		series->count /= 2;
		series->halvings++;
		for (unsigned int i = 0; i < series->count; i++)
			series->window[i] = series_merge(series, 2 * i, 2);
	}
	series->window[series->count++] = *window;
}

static void close_window(struct series *series)
{
	const struct window window = {
		.span = series->rest,
		.merged = 1,
		.lowest = span_bytes_per_cycle(&series->rest),
		.highest = span_bytes_per_cycle(&series->rest),
		.lowest_at_s = series->rest.start_s,
		.least_occupancy = span_occupancy(&series->rest),
	};

	append(series, &window);
	series->rest = (struct span){};
}

/* The block's longest stretch may still be going on, unless the interval ends with no read out. */
static void follow_stuck(struct series *series, const struct span *interval)
{
	double longest = or_zero(SPAN(interval, STUCK_MAX));

	if (!span_has_traffic(interval)) {
		series->dead_cycles += SPAN(interval, CYCLES);
		series->stuck_at_end =
			fmax(fmax(series->stuck_at_end, longest), series->dead_cycles);
		return;
	}
	series->dead_cycles = 0;
	series->stuck_before = fmax(series->stuck_before, series->stuck_at_end);
	series->stuck_at_end = longest;
}

void series_add(struct series *series, const struct span *interval)
{
	double cycles;

	if (span_is_idle(interval)) {
		bool started = series->count || series->rest.intervals;

		span_add(started ? &series->idle_end : &series->idle_start, interval);
		return;
	}
	if (series->idle_end.intervals) {
		series->longest_gap = fmax(series->longest_gap, SPAN(&series->idle_end, CYCLES));
		span_add(&series->rest, &series->idle_end);
		series->idle_end = (struct span){};
	}
	span_add(&series->rest, interval);
	follow_stuck(series, interval);
	cycles = SPAN(&series->rest, CYCLES);
	if (span_requests(&series->rest) >= WINDOW_REQUESTS && cycles > 0) {
		series->full_cycles = cycles;
		close_window(series);
	} else if (series->full_cycles && cycles >= SLOW_WINDOW_RATIO * series->full_cycles) {
		/* A slow or dead stretch gets windows too, though it may never fill one. */
		close_window(series);
	}
}

void series_finish(struct series *series)
{
	if (series->idle_end.intervals)
		series->stuck_at_end = 0;
	if (!(SPAN(&series->rest, CYCLES) > 0))
		return;
	if (series->count && SPAN(&series->rest, CYCLES) < series->full_cycles / 2) {
		span_add(&series->window[series->count - 1].span, &series->rest);
		series->rest = (struct span){};
	} else {
		close_window(series);
	}
}
