/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The unloaded round trip of a run's reads. A probe times it, but a probe may wake a
 * sleeping link with each read, or read other sizes than the run does.
 */
#ifndef MEASURE_ROUND_TRIP_H
#define MEASURE_ROUND_TRIP_H

#include "measure/recording.h"

/* In cycles. Unknown is NAN. */
struct round_trip {
	double samples;
	double probed; /* their mean */
	double bias; /* the most that timing only the larger reads can have added to that */
	double cycles; /* for the run's sizes, on a link that is awake */
	double most; /* only a read that takes longer is known to have queued */
	double shortest; /* of all reads timed */
	bool may_sleep; /* link power saving is enabled */
	bool other_sizes;
	bool hides_queue; /* all samples woke the link, so @cycles is only the loaded time */
};

struct round_trip round_trip_find(const struct recording *recording, const struct stretch *run,
				  double clock_hz);

#endif /* MEASURE_ROUND_TRIP_H */
