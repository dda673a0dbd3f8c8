/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A run as windows of enough requests each, with its idle ends set aside, in bounded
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
	struct span idle_start;
	struct window window[SERIES_MAX_WINDOWS];
	struct span idle_end; /* it joins the run if traffic resumes */
	double longest_gap; /* of the idle stretches that did, in cycles */
	/* Cycles with work waiting and nothing moving: at the end, and the most before that. */
	double stuck_at_end, stuck_before;

	/* Where the reading has got to. */
	struct span rest; /* too little to make a window */
	double full_cycles; /* of the last window that had its requests */
	double dead_cycles; /* of the last intervals, if they moved nothing */
};

/* Some windows of a series as one. */
struct stretch {
	struct span span;
	unsigned int windows;
	/* The medians of the windows' peaks, which one odd moment cannot move: */
	double occupancy_peak;
	double shortest_round_trip; /* in cycles */
};

void series_add(struct series *series, const struct span *interval);
/* Call it after the last interval. */
void series_finish(struct series *series);
/* The @count windows from @first as one. */
struct window series_merge(const struct series *series, unsigned int first, unsigned int count);
/* Those of them that @keep accepts. */
struct stretch series_select_if(const struct series *series, unsigned int first, unsigned int count,
				bool (*keep)(const struct span *span, const void *context),
				const void *context);
/* Those of them whose payload, in bytes a cycle, is at least @least and under @most. */
struct stretch series_select(const struct series *series, unsigned int first, unsigned int count,
			     double least, double most);

#endif /* MEASURE_SERIES_H */
