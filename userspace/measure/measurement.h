/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The figures that follow from a span of a recording, with no contract and no
 * judgement. Rates are in bytes a second, times in seconds. Unknown is NAN.
 */
#ifndef MEASURE_MEASUREMENT_H
#define MEASURE_MEASUREMENT_H

#include "measure/link_use.h"

enum stall {
	STALL_NO_TAG,
	STALL_NO_CREDIT,
	STALL_NO_WORK,
	STALL_HOST,
	STALL_NO_BUFFER,
	STALL_COUNT,
};

/* Reads, or writes. */
struct direction {
	bool active; /* it had traffic */
	double rate;
	double requests_per_s;
	double request_bytes; /* the mean, without descriptor and status bytes */
	double payload_per_request; /* the mean over all requests, with them */
	double useful_per_request; /* the mean over all requests, without them */
	double size_share[PERF_EVIDENCE_SIZE_BUCKETS];
	/* Shares of all cycles: */
	double issuing;
	double stall[STALL_COUNT];
};

struct measurement {
	double seconds;
	double payload_rate; /* of the directions that are tapped */
	double read_share; /* of application bytes */
	struct direction reads;
	struct direction writes;

	double usable_tags;
	double occupancy_mean;
	double occupancy_peak;
	double unloaded_s;
	double unloaded_samples;
	double loaded_s; /* by Little's law */
	double timed_s; /* by following one tag at a time */
	double empty_pool_share; /* of requests */

	double held; /* share of cycles */
	struct link_use link;
};

const char *stall_name(enum stall stall);

/* The measurement points into @recording. */
void measurement_take(const struct recording *recording, const struct span *span,
		      struct measurement *measurement);

/* A stall's share of the cycles in which its direction issued nothing. */
double direction_idle_share(const struct direction *direction, enum stall stall);
/*
 * The same for the engine as a whole. Either direction can block the other, so
 * it is the larger of the two; but work is short only if both lack it.
 */
double measurement_idle_share(const struct measurement *measurement, enum stall stall);
/* The largest of those, or STALL_COUNT if nothing stalled. */
enum stall measurement_dominant_stall(const struct measurement *measurement);
/* Mean occupancy over the usable tags. */
double measurement_pool_use(const struct measurement *measurement);

#endif /* MEASURE_MEASUREMENT_H */
