// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "measure/link_use.h"
#include "measure/round_trip.h"
#include "measure/thresholds.h"

static double mean_size(const struct span *span)
{
	return ratio(SPAN(span, BYTES_RETIRED), SPAN(span, REQUESTS_RETIRED));
}

static double cycles_at_rate_of(const struct span *run, double bytes)
{
	return bytes * SPAN(run, CYCLES) / SPAN(run, BYTES_RETIRED);
}

/*
 * More bytes take at least their time on the link. At most they take their time at the
 * rate of the run, since nothing on their way can be slower than that. Fewer bytes need
 * not come back sooner.
 */
static void allow_for_size(const struct recording *recording, const struct span *probe,
			   const struct span *run, double clock_hz, struct round_trip *trip)
{
	struct link_use link = link_use_measure(recording, run, clock_hz);
	double at_run_rate = cycles_at_rate_of(run, mean_size(run) - mean_size(probe));
	double on_link = or_zero(at_run_rate * link.down.tlp / link.capacity_bytes);

	trip->other_sizes = fabs(log(mean_size(run) / mean_size(probe))) > log(OTHER_SIZE_RATIO);
	if (!trip->other_sizes)
		return;
	trip->cycles += fmax(on_link, 0);
	trip->most += fmax(at_run_rate, 0);
}

/*
 * Where a transfer is several reads, such as a descriptor and its data, only the first enters
 * an empty pool. It may be the largest.
 */
static double size_bias(const struct span *probe, const struct span *run)
{
	double more = span_histogram_top(probe, PERF_EVIDENCE_READ_SIZE_32) - mean_size(probe);

	if (SPAN(probe, RTT_UNLOADED_COUNT) * OTHER_SIZE_RATIO > SPAN(probe, REQUESTS_RETIRED))
		return 0;
	return fmax(cycles_at_rate_of(run, more), 0);
}

/*
 * Under load the link stays awake. A queue then shows in that even the quickest reads of
 * most windows take longer than the quickest of all.
 */
static void allow_for_sleep(const struct stretch *run, const struct span *probe, double loaded,
			    struct round_trip *trip)
{
	double queued = fmax(run->shortest_round_trip - trip->shortest, 0);
	bool never_awake = SPAN(probe, RTT_MIN) > WAITING_RATIO * trip->shortest;

	trip->hides_queue = trip->cycles > WAITING_RATIO * loaded && never_awake &&
			    loaded < QUEUEING_RATIO_EVEN * (loaded - queued);
	if (loaded - queued >= trip->shortest && loaded - queued < trip->cycles) {
		trip->most -= trip->cycles - (loaded - queued);
		trip->cycles = loaded - queued;
	}
}

struct round_trip round_trip_find(const struct recording *recording, const struct stretch *run,
				  double clock_hz)
{
	const struct span *sources[] = { &recording->probe, &recording->probe_start,
					 &recording->total };
	double loaded =
		ratio(SPAN(&run->span, OCCUPANCY_ACCUM), SPAN(&run->span, REQUESTS_RETIRED));
	struct round_trip trip = { .probed = NAN, .cycles = NAN, .most = NAN, .shortest = NAN };
	struct span timed = {};

	for (size_t i = 0; i < ARRAY_SIZE(sources); i++) {
		if (SPAN(&timed, RTT_UNLOADED_COUNT) < UNLOADED_SAMPLES)
			span_add(&timed, sources[i]);
		if (sources[i]->intervals)
			trip.shortest = fmin(trip.shortest, SPAN(sources[i], RTT_MIN));
	}
	trip.samples = SPAN(&timed, RTT_UNLOADED_COUNT);
	trip.may_sleep = path_may_sleep(&recording->path);
	if (!(trip.samples >= UNLOADED_SAMPLES && SPAN(&timed, RTT_UNLOADED_SUM) > 0))
		return trip;
	trip.probed = SPAN(&timed, RTT_UNLOADED_SUM) / trip.samples;
	trip.cycles = trip.probed;
	trip.most = trip.probed;
	trip.bias = size_bias(&timed, &run->span);
	allow_for_size(recording, &timed, &run->span, clock_hz, &trip);
	if (trip.may_sleep)
		allow_for_sleep(run, &timed, loaded, &trip);
	/* Load makes no read faster. */
	trip.cycles = fmin(trip.cycles, loaded);
	return trip;
}
