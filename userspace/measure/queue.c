// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "measure/queue.h"
#include "measure/thresholds.h"

/*
 * Without a count of busy cycles, the mean wait tells how fast bursts were served. A burst
 * of n reads is issued @spacing apart up to its peak. Each of those waits for the ones
 * before it, and each later one for a whole pool.
 */
static double burst_service(double n, double peak, double spacing, double loaded, double unloaded)
{
	double first = fmin(peak, n), later = n - first, pairs = first * (first - 1) / 2;
	double waiting = n * (loaded - unloaded) + pairs * spacing;
	double service = ratio(waiting + later * unloaded, pairs + later * first);

	if (first * service >= unloaded)
		return service;
	return fmin(ratio(waiting, pairs), unloaded / first);
}

/* A read that enters an empty pool starts a burst, which delivers nothing for one round trip. */
static double serving_share(const struct stretch *stretch, double unloaded)
{
	const struct span *span = &stretch->span;
	double cycles = SPAN(span, CYCLES), reads = SPAN(span, REQUESTS_RETIRED);
	double bursts = SPAN(span, RTT_UNLOADED_COUNT), issuing;

	if (!isnan(SPAN(span, READ_BUSY)))
		return fmax(SPAN(span, READ_BUSY) - bursts * unloaded, 0) / cycles;
	if (bursts < stretch->windows / 2.0)
		return 1;
	issuing = SPAN(span, ISSUE_CYCLES) / reads;
	return fmin(reads / cycles *
			    burst_service(reads / bursts, stretch->occupancy_peak, issuing,
					  SPAN(span, OCCUPANCY_ACCUM) / reads, unloaded),
		    1);
}

struct queue queue_measure(const struct stretch *stretch, const struct round_trip *unloaded)
{
	const struct span *span = &stretch->span;
	double reads = ratio(SPAN(span, REQUESTS_RETIRED), SPAN(span, CYCLES));
	double occupancy = span_occupancy(span), in_transit = reads * unloaded->most;
	double waited = (occupancy - in_transit) / reads;

	if (isnan(in_transit) || !(occupancy > 0))
		return (struct queue){ NAN, NAN, NAN, NAN, false };
	return (struct queue){
		.ratio = occupancy / in_transit,
		.length = fmax(occupancy - in_transit, 0),
		.swing = fmax(stretch->occupancy_peak - occupancy, 0),
		.serving = serving_share(stretch, unloaded->cycles),
		.empties = stretch->shortest_round_trip - unloaded->shortest <
			   EMPTYING_SHARE * waited,
	};
}
