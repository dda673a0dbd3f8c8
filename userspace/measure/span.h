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
	double first_occupancy; /* at its start */
	/* Sums are differences, peaks are over the whole span, and levels are the last ones. */
	double value[PERF_EVIDENCE_NR_COUNTERS];
};

typedef double span_value_fn(const struct span *span);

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
double span_useful_read(const struct span *span);
double span_useful_written(const struct span *span);
double span_occupancy(const struct span *span);
/* The requests in the histogram whose first bucket has id @first. */
double span_histogram_total(const struct span *span, unsigned int first);
/* The most bytes that any of those can have had, or 0 if there were none. */
unsigned int span_histogram_top(const struct span *span, unsigned int first);
/* Cycles that neither issue a read nor raise one of its stalls; and the same for writes. */
double span_unclaimed_reads(const struct span *span);
double span_unclaimed_writes(const struct span *span);
/* Cycles in which a request is pending and does not issue, summed over the directions. */
double span_waiting_cycles(const struct span *span);
bool span_has_tap(const struct span *span, enum perf_evidence_tap tap);
bool span_has_traffic(const struct span *span);
/* Nothing waits, and nothing moves but descriptors that are polled for. */
bool span_is_idle(const struct span *span);

#endif /* MEASURE_SPAN_H */
