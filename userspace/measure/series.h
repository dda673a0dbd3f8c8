/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A run as windows of enough requests each, without its idle ends, in bounded
 * memory. When the windows run out, neighbours merge; each remembers the slowest
 * and fastest window that went into it, so merging hides no dip.
 */
#ifndef MEASURE_SERIES_H
#define MEASURE_SERIES_H

#include "measure/span.h"

#define SERIES_MAX_WINDOWS 1024

struct window {
	struct span span;
	uint64_t merged; /* windows that this one stands for */
	double lowest, highest; /* of their payload rates, in bytes a cycle */
	double lowest_at_s;
	double least_occupancy; /* of their means */
};

/* All zeros is an empty series. */
struct series {
	unsigned int count;
	unsigned int halvings;
	struct window window[SERIES_MAX_WINDOWS];
	struct span rest; /* after the last window: too few requests to make another */
	struct span idle; /* after that; it joins the run only if traffic resumes */
	double stuck_cycles; /* at the end, with work waiting and none moving */
};

void series_add(struct series *series, const struct span *interval);
void window_add(struct window *window, const struct window *next);
/* The @count windows from @first as one. */
struct window series_merge(const struct series *series, unsigned int first, unsigned int count);

#endif /* MEASURE_SERIES_H */
