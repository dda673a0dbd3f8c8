/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An experiment, and what its runs have given so far. */
#ifndef EXPERIMENT_EXPERIMENT_H
#define EXPERIMENT_EXPERIMENT_H

#include "compare/effect.h"
#include "experiment/schedule.h"

/* One run. */
struct trial {
	struct slot slot;
	bool failed;
	struct error problem; /* why it failed; or else what was odd about it, if anything */
	double value[PLAN_MAX_METRICS]; /* in the plan's order; NAN if unknown */
};

struct trial_note {
	struct trial_note *next;
	size_t run; /* from 1; 0 for a warm-up */
	struct slot slot;
	bool failed;
	char text[];
};

struct experiment {
	const struct plan *plan;
	uint64_t seed;
	struct slot *slots;
	size_t planned, done; /* runs, without the warm-up */
	double *values; /* plan->metric_count for each; all NAN for one that failed */
	struct trial_note *notes, **notes_end; /* of each run that had a problem, in order */
	unsigned int starts;
	char unit[PLAN_MAX_METRICS][METRIC_UNIT_BYTES];
	struct setup control_setup, treatment_setup;
};

/* It points into @plan. */
struct experiment *experiment_new(const struct plan *plan, uint64_t seed);
void experiment_free(struct experiment *experiment);

/* Adds a warm-up, or else the run in the next slot. */
void experiment_add(struct experiment *experiment, const struct trial *trial);
/* Where the set-up of a run in @slot is kept; NULL if it is not. */
struct setup *experiment_setup(struct experiment *experiment, const struct slot *slot);
/* How many of the sound runs of the control and the treatment have @metric. */
size_t experiment_count_values(const struct experiment *experiment, unsigned int metric);
/* The change in @metric from the runs like @a to those like @b; only their blocks may differ. */
struct effect experiment_effect(const struct experiment *experiment, unsigned int metric,
				struct slot a, struct slot b);

#endif /* EXPERIMENT_EXPERIMENT_H */
