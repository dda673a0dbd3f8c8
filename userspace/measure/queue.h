/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The reads in flight beyond those that the unloaded round trip accounts for. They wait for
 * a server: the host, the link or the device. Means over all time make any burst look like
 * a slow server, so these figures say for how much of the time it had anything to do.
 */
#ifndef MEASURE_QUEUE_H
#define MEASURE_QUEUE_H

#include "measure/round_trip.h"

/* All are NAN if the unloaded round trip is unknown. */
struct queue {
	double ratio; /* the loaded round trip over the unloaded one */
	double length; /* in reads, on average */
	double swing; /* how far bursts take occupancy above its mean */
	double serving; /* the share of the time in which reads could have been delivered */
	bool empties; /* most windows timed a read that did not wait */
};

struct queue queue_measure(const struct stretch *stretch, const struct round_trip *unloaded);

#endif /* MEASURE_QUEUE_H */
