/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Two sets of runs, metric by metric. */
#ifndef COMPARE_COMPARISON_H
#define COMPARE_COMPARISON_H

#include "compare/effect.h"
#include "metrics/sample.h"

enum side {
	SIDE_A,
	SIDE_B,
	SIDE_COUNT,
};

struct compared_side {
	size_t runs; /* that counted the metric */
	enum metric_state state; /* why not, if none did */
	double running; /* the least of any of them; NAN if there are none */
};

struct compared {
	const struct metric *metric; /* its name and unit */
	struct compared_side side[SIDE_COUNT];
	struct effect effect;
};

struct comparison {
	const struct sample_set *set[SIDE_COUNT];
	struct sample metrics; /* each that any run has, in order of appearance */
	struct compared *row; /* for each of those */
	struct notes warnings;
};

/* The comparison points into both sets. Release it even after an error. */
int comparison_make(const struct sample_set *a, const struct sample_set *b,
		    struct comparison *comparison, struct error *error);
void comparison_release(struct comparison *comparison);
/* What one run gave for row @index, in that row's unit; NAN if unknown. */
double comparison_value(const struct comparison *comparison, size_t index,
			const struct sample *run);

#endif /* COMPARE_COMPARISON_H */
