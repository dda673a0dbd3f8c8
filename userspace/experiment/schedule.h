/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The order of an experiment's runs, which follows from its plan and a seed. Saved results
 * depend on it, so it must never change: Documentation/formats/results.rst spells it out.
 */
#ifndef EXPERIMENT_SCHEDULE_H
#define EXPERIMENT_SCHEDULE_H

#include "experiment/plan.h"

struct slot {
	unsigned int block; /* from 1; 0 for a warm-up */
	unsigned int level;
	enum arm arm;
	unsigned int delay;
	uint32_t seed; /* for the command's own use */
};

/* plan_run_count() slots. Release them with free(). */
struct slot *schedule_make(const struct plan *plan, uint64_t seed);

#endif /* EXPERIMENT_SCHEDULE_H */
