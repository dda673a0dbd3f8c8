/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Which part of a run is judged, and what rate it can be trusted for. Only lack of work
 * keeps time out of the judgement, and only at the two ends.
 */
#ifndef MEASURE_STEADINESS_H
#define MEASURE_STEADINESS_H

#include "measure/series.h"

struct steadiness {
	unsigned int first, count; /* the windows of the series that are judged */
	uint64_t windows; /* that those stand for */
	struct span start, end; /* left out: idle time with the warm-up, and with the drain */
	double usual; /* the rate at which the median byte moved, in bytes a cycle */
	double spread; /* how far from that a window's rate lies by chance, as a share */
	bool is_even; /* no window lies further */
	double lowest_share; /* the slowest window's rate over the usual one */
	double lowest_at_s;
};

/* How one amount, such as the bytes written, moved in the judged windows. In units a cycle. */
struct course {
	double half_width; /* of the mean's interval; NAN if too few windows are alike */
	double drift; /* from the first half to the second, as a share */
	double drifted; /* the worse half, worse again by as much; NAN unless it drifts */
	double tail; /* in a slow end that did not recover, or NAN */
	double tail_cycles;
};

void steadiness_find(const struct series *series, struct steadiness *steadiness);
/* A change between the halves that is within @tolerance is no drift. */
struct course steadiness_course(const struct series *series, const struct steadiness *steadiness,
				span_value_fn *amount, double tolerance);

#endif /* MEASURE_STEADINESS_H */
