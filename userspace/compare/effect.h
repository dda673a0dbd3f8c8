/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The change from A to B, with its interval. Changes are fractions of A. They are estimated
 * on a logarithmic scale, unless a zero forbids that. What cannot be estimated is NAN.
 */
#ifndef COMPARE_EFFECT_H
#define COMPARE_EFFECT_H

#include "base/statistics.h"

struct interval {
	double low, high;
};

struct effect {
	double a, b;
	double change; /* NAN if A is zero and B is not */
	struct interval interval; /* of the change, at CONFIDENCE */
	bool logarithmic;
	struct estimate estimate; /* of log(B / A), or else of B - A */
};

/* The means of two arms in one block, and the runs behind each. */
struct contrast {
	double a, b;
	unsigned int a_runs, b_runs;
};

/* Between the means of independent runs, by Welch's method. An interval needs two a side. */
struct effect effect_between(const double *a, size_t a_count, const double *b, size_t b_count);
/* From contrasts within blocks, each weighted by its precision: 1 / (1/a_runs + 1/b_runs). */
struct effect effect_within(const struct contrast *blocks, size_t count);

struct interval effect_interval(const struct effect *effect, double confidence);
/* 1 if the whole interval shows a rise, -1 if a fall, else 0. */
int effect_direction(const struct effect *effect);

#endif /* COMPARE_EFFECT_H */
