// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "measure/series.h"
#include "measure/thresholds.h"

void window_add(struct window *window, const struct window *next)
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

void series_add(struct series *series, const struct span *interval)
{
	if (span_is_idle(interval)) {
		if (series->count || series->rest.intervals)
			span_add(&series->idle, interval);
		return;
	}
	if (series->idle.intervals) {
		span_add(&series->rest, &series->idle);
		series->idle = (struct span){};
	}
	span_add(&series->rest, interval);
	if (span_has_traffic(interval))
		series->stuck_cycles = 0;
	else
		series->stuck_cycles += SPAN(interval, CYCLES);
	if (span_requests(&series->rest) >= WINDOW_REQUESTS && SPAN(&series->rest, CYCLES) > 0)
		close_window(series);
}
