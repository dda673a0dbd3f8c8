// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "measure/device_clock.h"
#include "measure/observation.h"
#include "measure/thresholds.h"
#include "measure/validity.h"

static struct stretch select_windows(const struct observation *seen, double least, double most)
{
	return series_select(&seen->recording->series, seen->steadiness.first,
			     seen->steadiness.count, least, most);
}

static void measure_part(struct observation *seen, double least, double most,
			 struct measurement *part)
{
	struct stretch stretch = select_windows(seen, least, most);

	*part = seen->measurement;
	if (stretch.windows)
		measurement_take_part(seen->recording, &stretch, seen->clock_hz, part);
}

static void measure(struct observation *seen)
{
	struct stretch judged;
	double mean;

	steadiness_find(&seen->recording->series, &seen->steadiness);
	judged = select_windows(seen, 0, INFINITY);
	if (!judged.windows)
		judged.span = seen->recording->total;
	measurement_take(seen->recording, &judged, seen->clock_hz, &seen->measurement);
	if (seen->steadiness.is_even)
		return;
	/* Midway between the usual rate and the mean, or further down, noise crosses no line. */
	mean = fmin(span_bytes_per_cycle(&judged.span),
		    seen->steadiness.usual * (1 - seen->steadiness.spread));
	measure_part(seen, 0, mean, &seen->slow);
	measure_part(seen, mean, INFINITY, &seen->fast);
}

static void measure_nothing(struct observation *seen)
{
	struct stretch nothing = { .occupancy_peak = NAN, .shortest_round_trip = NAN };

	for (unsigned int id = 0; id < PERF_EVIDENCE_NR_COUNTERS; id++)
		nothing.span.value[id] = NAN;
	seen->steadiness = (struct steadiness){
		.start = nothing.span, .end = nothing.span, .is_even = true, .lowest_share = NAN
	};
	measurement_take(seen->recording, &nothing, seen->clock_hz, &seen->measurement);
	seen->measurement.unloaded_s = NAN;
	seen->measurement.round_trip.samples = NAN;
}

void observe(const struct recording *recording, double tolerance, struct observation *seen)
{
	memset(seen, 0, sizeof(*seen));
	seen->recording = recording;
	seen->tolerance = tolerance;
	seen->clock_hz = device_clock_rate(recording);
	seen->measured = validity_check_counters(recording, seen->clock_hz, &seen->problems);
	if (seen->measured) {
		measure(seen);
		seen->measured =
			validity_check_figures(&seen->measurement, &seen->problems, &seen->remarks);
	}
	if (!seen->measured)
		measure_nothing(seen);
	else if (seen->clock_hz != (double)recording->facts.clock_hz)
		notes_add(
			&seen->remarks,
			"rates are by the host's clock, against which the device's runs at %.6g MHz, not the declared %.6g",
			seen->clock_hz / 1e6, (double)recording->facts.clock_hz / 1e6);
}

void observe_nothing(const struct recording *recording, struct observation *seen)
{
	memset(seen, 0, sizeof(*seen));
	seen->recording = recording;
	seen->clock_hz = NAN;
	measure_nothing(seen);
	seen->measurement.pool_tags = NAN;
	seen->measurement.usable_tags = NAN;
}

bool observation_is_short(const struct observation *seen)
{
	return seen->steadiness.count < WINDOWS_NEEDED;
}

/* The seconds for which the run ends stuck, unless it has come back from the like before. */
static double stuck_end_s(const struct observation *seen)
{
	const struct series *series = &seen->recording->series;

	if (series->stuck_at_end <= ALIKE_RATIO * series->stuck_before)
		return 0;
	return series->stuck_at_end / seen->clock_hz;
}

static double tag_cycles(const struct span *span)
{
	return SPAN(span, OCCUPANCY_ACCUM);
}

/* A round trip that keeps growing costs nothing until it has filled the pool. */
static void allow_for_queue(const struct observation *seen, struct rate *rate)
{
	const struct measurement *m = &seen->measurement;
	struct course tags = steadiness_course(&seen->recording->series, &seen->steadiness,
					       tag_cycles, seen->tolerance);
	double grown = (1 + tags.drift) / (1 + rate->drift) - 1;
	double needed = m->occupancy_mean * (1 + 2 * grown) / (1 + grown / 2);
	double early = m->occupancy_mean / (1 + tags.drift / 2);

	if (isnan(tags.drifted) || !(grown > seen->tolerance) || !(needed > m->usable_tags) ||
	    early * (1 + tags.drift) >= PINNED_SHARE * m->usable_tags)
		return;
	rate->sustained = rate->mean * m->usable_tags / needed;
	TEXT_SET(rate->why,
		 "the round trip rose by %s between the halves of the run, and will fill the pool",
		 format_percent(grown).text);
}

struct rate observation_rate(const struct observation *seen, span_value_fn *amount)
{
	const struct span *span = &seen->measurement.span;
	struct course course = steadiness_course(&seen->recording->series, &seen->steadiness,
						 amount, seen->tolerance);
	double hz = seen->clock_hz, mean = ratio(amount(span), SPAN(span, CYCLES)) * hz;
	struct rate rate = {
		.mean = mean,
		.low = fmax(mean - course.half_width * hz, 0 * course.half_width),
		.high = mean + course.half_width * hz,
		.sustained = mean,
		.drift = course.drift,
	};

	allow_for_queue(seen, &rate);
	if (course.drifted * hz < rate.sustained) {
		rate.sustained = course.drifted * hz;
		TEXT_SET(rate.why, "the rate %s by %s between the halves of the run",
			 course.drift > 0 ? "rose" : "fell",
			 format_percent(fabs(course.drift)).text);
	}
	if (course.tail * hz < mean) {
		rate.sustained = course.tail * hz;
		TEXT_SET(rate.why, "the run ends throttled, at %s of its mean for the last %s",
			 format_percent(course.tail * hz / mean).text,
			 format_time(course.tail_cycles / hz).text);
	}
	if (stuck_end_s(seen) >= STUCK_S && mean > 0) {
		rate.sustained = 0;
		TEXT_SET(rate.why, "work waited and none moved for %s at the end of the run",
			 format_time(stuck_end_s(seen)).text);
	}
	return rate;
}

double observation_idle_end(const struct observation *seen)
{
	double idle = SPAN(&seen->steadiness.end, CYCLES);
	double left =
		idle - ratio(span_payload_bytes(&seen->steadiness.end), seen->steadiness.usual);

	if (!(left > ALIKE_RATIO * seen->recording->series.longest_gap))
		return 0;
	return left / (idle + SPAN(&seen->measurement.span, CYCLES));
}

const char *observation_unsteady(const struct observation *seen, char *buffer, size_t size)
{
	struct rate rate = observation_rate(seen, span_payload_bytes);

	if (observation_is_short(seen))
		return text_set(buffer, size,
				"the run has %u windows of %d requests or more, and needs %d",
				seen->steadiness.count, WINDOW_REQUESTS, WINDOWS_NEEDED);
	if (rate.sustained < (1 - seen->tolerance) * rate.mean)
		return text_set(buffer, size, "%s", rate.why);
	return NULL;
}
