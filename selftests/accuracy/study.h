/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The studies of the accuracy benchmark. Each simulates its trials into a folder, which
 * takes no gate, and scores a gate on what that folder holds, which takes no simulation.
 */
#ifndef ACCURACY_STUDY_H
#define ACCURACY_STUDY_H

#include "facts.h"
#include "trial_files.h"

struct study {
	const char *gate;
	const char *folder;
	bool lists_wrong, lists_all;
	bool all_taps_only;
	struct model *model; /* scratch space */
};

/* Writes the files of one trial, and fills in its @facts. */
typedef int simulate_fn(const struct study *study, uint32_t seed, const struct trial_files *files,
			struct json_object *facts, struct error *error);
/* Adds one trial to @tally. */
typedef int judge_fn(const struct study *study, const struct trial_files *files,
		     struct json_object *facts, void *tally, struct error *error);

/* Simulates those of the @count trials from @first_seed that the folder lacks. */
int study_simulate(const struct study *study, const char *kind, uint32_t first_seed, uint32_t count,
		   simulate_fn *simulate, struct error *error);
/* Judges every trial of @kind in the folder, unless @judge is NULL. Returns how many, or -1. */
int study_judge(const struct study *study, const char *kind, judge_fn *judge, void *tally,
		struct error *error);
void study_remove(const struct study *study, const char *kind);
/* Prints a figure beside its target. Returns 1 if it is missed. */
int study_at_least(const char *what, double percent, double least);
int study_at_most(const char *what, double percent, double most);

/* Each scoring returns how many targets were missed, or -1. */

/* Does the gate name a true limit for each miss, and leave the other devices alone? */
simulate_fn simulate_tidy, simulate_untidy;
int score_tidy(const struct study *study, const char *kind, struct error *error);
int score_untidy(const struct study *study, const char *kind, struct error *error);
/* Does its 95% interval cover the long-run rate? */
simulate_fn simulate_interval;
int score_interval(const struct study *study, const char *kind, struct error *error);
/* Does a rerun after a change give the rate that `predict link` gave? */
simulate_fn simulate_any_change, simulate_plain_change;
int score_any_change(const struct study *study, const char *kind, struct error *error);
int score_plain_change(const struct study *study, const char *kind, struct error *error);

#endif /* ACCURACY_STUDY_H */
