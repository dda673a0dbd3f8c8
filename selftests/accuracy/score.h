/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How one judge did. */
#ifndef ACCURACY_SCORE_H
#define ACCURACY_SCORE_H

#include "judgement.h"
#include "outcome.h"

/* A trial's facts, and what one judge made of it. */
struct trial_result {
	enum outcome outcome;
	unsigned int truth; /* of a miss: a bit for each cause */
	enum cause strongest; /* the true one that gains most alone, or CAUSE_NONE */
	struct judgement judgement;
};

struct score {
	unsigned int trials[OUTCOME_COUNT];
	unsigned int passed[OUTCOME_COUNT];
	unsigned int false_alarms; /* it meets its target, and is refused */
	/* The rest are of the misses. */
	unsigned int true_first; /* the first limit named is true */
	unsigned int only_wrong; /* it blames something, and nothing that it blames is true */
	unsigned int truth_open; /* a true limit is named, or listed as not ruled out */
	unsigned int strongest_named; /* first or not; any true one, if none is true alone */
	unsigned int called_missed;
	unsigned int true_count[CAUSE_COUNT];
	/*
	 * By what was true, then by what was named first. A miss with several true limits
	 * is counted under the one named, or if that is wrong, under the last of them.
	 */
	unsigned int confusion[CAUSE_ANSWERS][CAUSE_ANSWERS];
};

/* Returns true if the judge was right. */
bool score_add(struct score *score, const struct trial_result *result);
/* Of the trials with that @outcome; 0 if there are none. */
double score_percent(const struct score *score, unsigned int count, enum outcome outcome);
void score_print_heading(const char *title);
void score_print_row(const char *name, const struct score *score);
void score_print_confusion(const struct score *score);

#endif /* ACCURACY_SCORE_H */
