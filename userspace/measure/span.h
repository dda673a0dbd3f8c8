/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What the counters did over a stretch of time. An absent counter is NAN, and
 * so is anything computed from it: it can never be mistaken for zero.
 */
#ifndef MEASURE_SPAN_H
#define MEASURE_SPAN_H

#include "base/unknown.h"
#include "measure/counters.h"

/* SPAN(span, CYCLES) */
#define SPAN(span, ID) ((span)->value[PERF_EVIDENCE_##ID])

/* All zeros is an empty span. */
struct span {
	uint64_t intervals; /* between snapshots */
	double start_s; /* in the run's own time */
	double host_s; /* its length by the host's clock */
	/* Sums are differences, peaks are over the whole span, and levels are the last ones. */
	double value[PERF_EVIDENCE_NR_COUNTERS];
};

/*
 * The span between two snapshots of one epoch. Returns -1, or else the id of a
 * counter that ran backward or that only one of them has.
 */
int span_between(const struct perf_evidence_snapshot *from, const struct perf_evidence_snapshot *to,
		 struct span *span);
/* Extends @span by the one that follows it. */
void span_add(struct span *span, const struct span *next);

/* Totals of what the connected taps saw. */
double span_requests(const struct span *span);
double span_payload_bytes(const struct span *span);
double span_bytes_per_cycle(const struct span *span);
/* Payload less descriptor and status bytes, or NAN if those are not tapped. */
double span_useful_bytes(const struct span *span);
double span_occupancy(const struct span *span);
/* The requests in the histogram whose first bucket has id @first. */
double span_histogram_total(const struct span *span, unsigned int first);
bool span_has_traffic(const struct span *span);
/* No traffic, and nothing waiting to move. */
bool span_is_idle(const struct span *span);

#endif /* MEASURE_SPAN_H */
