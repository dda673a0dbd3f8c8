// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "base/statistics.h"
#include "measure/steadiness.h"
#include "measure/thresholds.h"

/* For normal noise, the median step between neighbours is this many deviations. */
#define STEP_DEVIATIONS 0.954
#define DRIFT_BATCHES 8

static double rate_of(const struct span *span, span_value_fn *amount)
{
	return ratio(amount(span), SPAN(span, CYCLES));
}

/* By bytes and not by time, so that however long a dead stretch lasts, it is not the usual. */
static double usual_rate(const struct series *series)
{
	double rates[SERIES_MAX_WINDOWS], bytes[SERIES_MAX_WINDOWS];

	for (unsigned int i = 0; i < series->count; i++) {
		rates[i] = span_bytes_per_cycle(&series->window[i].span);
		bytes[i] = span_payload_bytes(&series->window[i].span);
	}
	return statistics_weighted_median(rates, bytes, series->count);
}

/* From the steps between neighbours, which a change of level hardly touches. */
static double chance_spread(const struct series *series, double usual)
{
	double steps[SERIES_MAX_WINDOWS];
	unsigned int count = 0;

	for (; count + 1 < series->count; count++)
		steps[count] = fabs(span_bytes_per_cycle(&series->window[count + 1].span) -
				    span_bytes_per_cycle(&series->window[count].span));
	return or_zero(
		ratio(EVEN_DEVIATIONS * statistics_median(steps, count) / STEP_DEVIATIONS, usual));
}

static double requests_seen(const struct span *span)
{
	return fmax(SPAN(span, REQUESTS_ISSUED), SPAN(span, REQUESTS_RETIRED)) +
	       or_zero(SPAN(span, WRITES_ISSUED));
}

/*
 * Whether lack of work is why @slow is slower than @usual: then each request waited no
 * longer to be issued, and stayed no longer in flight.
 */
static bool lacks_work(const struct span *slow, const struct span *usual)
{
	double work = ratio(requests_seen(slow), requests_seen(usual));
	double lost =
		SPAN(slow, CYCLES) * (1 - span_bytes_per_cycle(slow) / span_bytes_per_cycle(usual));
	double waiting = span_waiting_cycles(slow) - work * span_waiting_cycles(usual);
	double in_flight = SPAN(slow, OCCUPANCY_ACCUM) - work * SPAN(usual, OCCUPANCY_ACCUM);

	return waiting <= WAITED_SHARE * lost &&
	       !(ratio(in_flight, span_occupancy(usual)) > WAITED_SHARE * lost);
}

/*
 * Counts the windows from @end, going by @step, in which work was still arriving or
 * running out. Each is slower than the next one in, or nearly idle: a level stretch is
 * neither warm-up nor drain.
 */
static unsigned int count_ramp(const struct window *end, int step, unsigned int most,
			       const struct span *usual, double spread, double all_bytes)
{
	double usual_rate = span_bytes_per_cycle(usual), bytes = 0;
	unsigned int count = 0;

	for (const struct window *window = end; count < most; window += step, count++) {
		double rate = span_bytes_per_cycle(&window->span);
		double next = fmin(span_bytes_per_cycle(&window[step].span), usual_rate);

		bytes += span_payload_bytes(&window->span);
		if (!(rate < (1 - spread) * next || rate < NEARLY_IDLE_SHARE * usual_rate) ||
		    (count && bytes > RAMP_BYTE_SHARE * all_bytes) ||
		    !lacks_work(&window->span, usual))
			break;
	}
	return count;
}

static struct span select_usual(const struct series *series, const struct steadiness *steadiness)
{
	return series_select(series, 0, series->count, steadiness->usual * (1 - steadiness->spread),
			     steadiness->usual * (1 + steadiness->spread))
		.span;
}

/* A warm-up starts from nothing in flight, and a drain ends so. */
static void trim(const struct series *series, double spread, struct steadiness *steadiness)
{
	const struct window *first = series->window, *last = first + series->count - 1;
	struct span all = series_merge(series, 0, series->count).span;
	struct span usual = select_usual(series, steadiness);
	double bytes = span_payload_bytes(&all);
	unsigned int drain = 0;

	if (series->idle_start.intervals || !(first->span.first_occupancy > 0))
		steadiness->first = count_ramp(first, 1, series->count - 1, &usual, spread, bytes);
	steadiness->count -= steadiness->first;
	if (series->idle_end.intervals || !(SPAN(&last->span, OCCUPANCY) > 0))
		drain = count_ramp(last, -1, steadiness->count - 1, &usual, spread, bytes);
	steadiness->count -= drain;
}

static bool is_usual(const struct steadiness *steadiness, const struct span *span)
{
	return fabs(span_bytes_per_cycle(span) - steadiness->usual) <=
	       steadiness->spread * steadiness->usual;
}

void steadiness_find(const struct series *series, struct steadiness *steadiness)
{
	double usual = usual_rate(series);
	double spread = fmin(chance_spread(series, usual), 1 - DIP_SHARE);
	struct window judged, left_out;
	unsigned int after;

	*steadiness = (struct steadiness){
		.count = series->count,
		.start = series->idle_start,
		.usual = usual,
		.spread = fmax(spread, EVEN_LEAST_SPREAD),
		.is_even = true,
	};
	if (usual > 0)
		trim(series, fmax(spread, RAMP_LEAST_SPREAD), steadiness);
	after = steadiness->first + steadiness->count;
	left_out = series_merge(series, 0, steadiness->first);
	span_add(&steadiness->start, &left_out.span);
	steadiness->end = series_merge(series, after, series->count - after).span;
	span_add(&steadiness->end, &series->idle_end);

	judged = series_merge(series, steadiness->first, steadiness->count);
	steadiness->windows = judged.merged;
	steadiness->lowest_share = ratio(judged.lowest, usual);
	steadiness->lowest_at_s = judged.lowest_at_s;
	for (unsigned int i = steadiness->first; i < after; i++)
		steadiness->is_even &= is_usual(steadiness, &series->window[i].span);
}

/* The interval is for noise. A hiccup or a gap is none: it is counted in the mean, exactly. */
static double half_width(const struct window *windows, const struct steadiness *steadiness,
			 span_value_fn *amount)
{
	double parts[SERIES_MAX_WINDOWS], cycles[SERIES_MAX_WINDOWS];
	unsigned int count = 0;

	for (unsigned int i = 0; i < steadiness->count; i++) {
		if (!is_usual(steadiness, &windows[i].span))
			continue;
		parts[count] = amount(&windows[i].span);
		cycles[count++] = SPAN(&windows[i].span, CYCLES);
	}
	if (count < WINDOWS_NEEDED)
		return NAN;
	return estimate_half_width(statistics_serial_ratio(parts, cycles, count));
}

/* In a few batches, so that a brief event is one odd value however many windows it fills. */
static struct estimate half_rate(const struct window *windows, unsigned int count,
				 span_value_fn *amount)
{
	unsigned int batches = count < DRIFT_BATCHES ? count : DRIFT_BATCHES;
	double parts[DRIFT_BATCHES] = {}, cycles[DRIFT_BATCHES] = {};

	for (unsigned int i = 0; i < count; i++) {
		parts[i * batches / count] += amount(&windows[i].span);
		cycles[i * batches / count] += SPAN(&windows[i].span, CYCLES);
	}
	return statistics_ratio(parts, cycles, batches);
}

static void find_drift(const struct window *windows, unsigned int count, span_value_fn *amount,
		       double tolerance, struct course *course)
{
	struct estimate early = half_rate(windows, count / 2, amount);
	struct estimate late = half_rate(windows + count / 2, count - count / 2, amount);
	double change = late.value - early.value;

	course->drift = ratio(change, early.value > 0 ? early.value : late.value);
	if (fabs(course->drift) > tolerance &&
	    fabs(change) > DRIFT_ERRORS * hypot(early.error, late.error))
		course->drifted = fmax(fmin(early.value, late.value) - fabs(change), 0);
}

/* Adds to @dip the slow windows that end at @end, and returns where they begin. */
static unsigned int take_dip(const struct window *windows, unsigned int end, span_value_fn *amount,
			     double slow, struct span *dip)
{
	unsigned int begin = end;

	while (begin && rate_of(&windows[begin - 1].span, amount) < slow)
		begin--;
	for (unsigned int i = begin; i < end; i++)
		span_add(dip, &windows[i].span);
	return begin;
}

static double loss_of(const struct span *dip, span_value_fn *amount, double mean)
{
	return mean * SPAN(dip, CYCLES) - amount(dip);
}

/* A slow end is a throttle, unless the run has come back from the like more than once. */
static void find_tail(const struct series *series, const struct steadiness *steadiness,
		      span_value_fn *amount, struct course *course)
{
	const struct window *windows = series->window + steadiness->first;
	struct span all = series_merge(series, steadiness->first, steadiness->count).span;
	struct span usual = select_usual(series, steadiness), tail = {};
	double mean = rate_of(&all, amount), slow = mean * (1 - steadiness->spread);
	unsigned int at = take_dip(windows, steadiness->count, amount, slow, &tail), alike = 0;

	if (!tail.intervals ||
	    (lacks_work(&tail, &usual) && SPAN(&tail, CYCLES) <= BRIEF_SHARE * SPAN(&all, CYCLES)))
		return;
	while (at) {
		struct span dip = {};

		at = take_dip(windows, at - 1, amount, slow, &dip);
		alike += loss_of(&dip, amount, mean) * ALIKE_RATIO >= loss_of(&tail, amount, mean);
	}
	if (alike > 1)
		return;
	course->tail = rate_of(&tail, amount);
	course->tail_cycles = SPAN(&tail, CYCLES);
}

struct course steadiness_course(const struct series *series, const struct steadiness *steadiness,
				span_value_fn *amount, double tolerance)
{
	const struct window *windows = series->window + steadiness->first;
	struct course course = { NAN, NAN, NAN, NAN, 0 };

	if (steadiness->count < WINDOWS_NEEDED)
		return course;
	course.half_width = half_width(windows, steadiness, amount);
	find_drift(windows, steadiness->count, amount, tolerance, &course);
	find_tail(series, steadiness, amount, &course);
	return course;
}
