/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The figures that follow from a stretch of a recording, with no contract and no
 * judgement. Rates are in bytes a second, times in seconds. Unknown is NAN.
 */
#ifndef MEASURE_MEASUREMENT_H
#define MEASURE_MEASUREMENT_H

#include "measure/link_use.h"
#include "measure/queue.h"

enum stall {
	STALL_NO_TAG,
	STALL_NO_CREDIT,
	STALL_NO_WORK,
	STALL_HOST,
	STALL_NO_BUFFER,
	STALL_ENGINE, /* work waits, no tap says that anything is lacking, and nothing issues */
	STALL_COUNT,
};

/* Reads, or writes. */
struct direction {
	bool active; /* it had traffic in the run */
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
	struct span span;
	double seconds;
	double payload_rate; /* of the directions that are tapped */
	double read_share; /* of application bytes */
	struct direction reads;
	struct direction writes;

	double pool_tags; /* as built, or the fewer at which the engine ran out */
	double tag_space; /* that config space enables */
	double usable_tags; /* the lesser */
	double occupancy_mean;
	double occupancy_peak;
	struct round_trip round_trip;
	double unloaded_s;
	double loaded_s; /* by Little's law */
	double timed_s; /* by following one tag at a time */
	struct queue queue;
	double stuck_s; /* the longest stretch with work waiting and nothing moving */
	bool bus_alone; /* no work is an idle bus, and the engine's stall a beat that moves */
	bool sees_work; /* the taps reach the engine's own queue, and not just its bus */

	/* Shares of cycles: */
	double held;
	double arriving;
	double engine_full;
	struct link_use link;
};

const char *stall_name(enum stall stall);

/* Of the judged @run. The measurement points into @recording. */
void measurement_take(const struct recording *recording, const struct stretch *run, double clock_hz,
		      struct measurement *measurement);
/* Narrows a run's @measurement to a @part of it. The round trip and the tags stay the run's. */
void measurement_take_part(const struct recording *recording, const struct stretch *part,
			   double clock_hz, struct measurement *measurement);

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
