/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The studies of the accuracy benchmark. Each returns how many targets it missed, or -1. */
#ifndef ACCURACY_STUDY_H
#define ACCURACY_STUDY_H

#include "refdev/model.h"

struct study {
	const char *gate;
	const char *folder;
	bool keeps_files;
	bool lists_wrong, lists_all;
	uint64_t first_seed, trials, interval_runs, predicted_devices;
	struct model *model; /* scratch space */
};

/* Does the gate name a true limit for each miss? */
int study_limits(const struct study *study, struct error *error);
/* Does its 95% interval cover the long-run rate? */
int study_interval(const struct study *study, struct error *error);
/* Does a rerun after a change give the rate that `predict link` gave? */
int study_predict(const struct study *study, struct error *error);

/* Prints a figure beside its target. Returns 1 if it is missed. */
static inline int study_target(const char *what, double percent, const char *target, bool met)
{
	printf("  %-46s %6.2f%%  %-14s %s\n", what, percent, target, met ? "met" : "MISSED");
	return !met;
}

#endif /* ACCURACY_STUDY_H */
