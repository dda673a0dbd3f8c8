// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "measure/steadiness.h"
#include "measure/thresholds.h"

/* A window at an end is warm-up or drain if it lies this far out, and three deviations too. */
#define TRIM_LEAST_DEVIATION 0.005
#define DEVIATION_PER_MAD 1.4826
/* No request waits this long on a working link. */
#define STUCK_S 0.0001

static double cycles_of(const struct span *span)
{
	return SPAN(span, CYCLES);
}

static double tag_cycles_of(const struct span *span)
{
	return SPAN(span, OCCUPANCY_ACCUM);
}

static double reads_of(const struct span *span)
{
	return SPAN(span, REQUESTS_RETIRED);
}

static void column(const struct series *series, unsigned int first, unsigned int count,
		   span_value_fn *value, double *values)
{
	for (unsigned int i = 0; i < count; i++)
		values[i] = value(&series->window[first + i].span);
}

static double median_rate(const struct series *series, unsigned int first, unsigned int count)
{
	double rates[SERIES_MAX_WINDOWS];

	column(series, first, count, span_bytes_per_cycle, rates);
	return statistics_median(rates, count);
}

/* How far from the @median a window's rate may lie and still be like the rest. */
static double usual_deviation(const struct series *series, double median)
{
	double deviations[SERIES_MAX_WINDOWS];

	for (unsigned int i = 0; i < series->count; i++)
		deviations[i] = fabs(span_bytes_per_cycle(&series->window[i].span) - median);
	return fmax(TRIM_LEAST_DEVIATION * median,
		    3 * DEVIATION_PER_MAD * statistics_median(deviations, series->count));
}

/* Drops unusual windows, fast as well as slow, from the two ends in turn. */
static void trim(const struct series *series, struct steadiness *steadiness)
{
	struct window whole = series_merge(series, 0, series->count);
	double median = median_rate(series, 0, series->count);
	double usual = usual_deviation(series, median);
	double trimmed = cycles_of(&series->rest), all = trimmed + cycles_of(&whole.span);
	bool open[2] = { true, true };

	steadiness->count = series->count;
	for (int back = 0; (open[0] || open[1]) && steadiness->count; back = !back) {
		const struct window *end =
			&series->window[steadiness->first + (back ? steadiness->count - 1 : 0)];
		bool unusual = end->lowest < DIP_SHARE * median ||
			       fabs(span_bytes_per_cycle(&end->span) - median) > usual;

		open[back] &= unusual && trimmed + cycles_of(&end->span) <= TRIM_SHARE * all;
		if (!open[back])
			continue;
		trimmed += cycles_of(&end->span);
		steadiness->first += !back;
		steadiness->count--;
	}
	steadiness->trimmed_share = ratio(trimmed, all);
}

/* Returns the relative change of @part over @whole between the halves, and notes a drift. */
static double check_drift(const struct series *series, const char *what, span_value_fn *part,
			  span_value_fn *whole, double tolerance, struct steadiness *steadiness)
{
	double parts[SERIES_MAX_WINDOWS], wholes[SERIES_MAX_WINDOWS], change, drift;
	unsigned int half = steadiness->count / 2;
	struct estimate early, late;

	column(series, steadiness->first, steadiness->count, part, parts);
	column(series, steadiness->first, steadiness->count, whole, wholes);
	early = statistics_ratio(parts, wholes, half);
	late = statistics_ratio(parts + half, wholes + half, steadiness->count - half);
	change = late.value - early.value;
	drift = ratio(change, early.value > 0 ? early.value : late.value);
	if (fabs(drift) > tolerance && fabs(change) > DRIFT_ERRORS * hypot(early.error, late.error))
		notes_add(&steadiness->faults, "%s %s by %s between the halves of the run", what,
			  change > 0 ? "rose" : "fell", format_percent(fabs(drift)).text);
	return drift;
}

static void check_windows(const struct series *series, const struct window *judged,
			  double tolerance, struct steadiness *steadiness)
{
	steadiness->lowest_share =
		ratio(judged->lowest, median_rate(series, steadiness->first, steadiness->count));
	if (!(steadiness->lowest_share >= DIP_SHARE))
		notes_add(&steadiness->faults,
			  "the rate dipped to %s of its median %s into the run",
			  format_percent(steadiness->lowest_share).text,
			  format_time(judged->lowest_at_s).text);
	steadiness->rate_drift = check_drift(series, "the rate", span_payload_bytes, cycles_of,
					     tolerance, steadiness);
	check_drift(series, "occupancy", tag_cycles_of, cycles_of, tolerance, steadiness);
	check_drift(series, "the round trip", tag_cycles_of, reads_of, tolerance, steadiness);
}

void steadiness_judge(const struct recording *recording, double tolerance,
		      struct steadiness *steadiness)
{
	const struct series *series = &recording->series;
	double stuck_s = series->stuck_cycles / (double)recording->facts.clock_hz;
	struct window judged;

	*steadiness = (struct steadiness){ .lowest_share = NAN, .rate_drift = NAN };
	trim(series, steadiness);
	judged = series_merge(series, steadiness->first, steadiness->count);
	steadiness->windows = judged.merged;
	steadiness->span = steadiness->count ? judged.span : recording->total;

	if (stuck_s >= STUCK_S)
		notes_add(&steadiness->faults, "work waited and none moved in the run's last %s",
			  format_time(stuck_s).text);
	if (steadiness->count < WINDOWS_NEEDED) {
		notes_add(&steadiness->faults,
			  "the run has %u windows of %d requests or more, and needs %d",
			  steadiness->count, WINDOW_REQUESTS, WINDOWS_NEEDED);
		return;
	}
	if (steadiness->trimmed_share > TRIM_SHARE)
		notes_add(&steadiness->faults, "the traffic trailed off for %s of the run",
			  format_percent(steadiness->trimmed_share).text);
	check_windows(series, &judged, tolerance, steadiness);
}

struct estimate steadiness_rate(const struct recording *recording,
				const struct steadiness *steadiness, span_value_fn *bytes)
{
	double parts[SERIES_MAX_WINDOWS], cycles[SERIES_MAX_WINDOWS];
	double clock_hz = (double)recording->facts.clock_hz;
	struct estimate rate = { NAN, NAN, 0 };

	column(&recording->series, steadiness->first, steadiness->count, bytes, parts);
	column(&recording->series, steadiness->first, steadiness->count, cycles_of, cycles);
	if (steadiness->count >= WINDOWS_NEEDED)
		rate = statistics_serial_ratio(parts, cycles, steadiness->count);
	rate.value = ratio(bytes(&steadiness->span), cycles_of(&steadiness->span)) * clock_hz;
	rate.error *= clock_hz;
	return rate;
}
