/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How one judge did on the misses. */
#ifndef ACCURACY_SCORE_H
#define ACCURACY_SCORE_H

#include "judgement.h"

struct score {
	unsigned int misses;
	unsigned int true_first; /* the first limit named is true */
	unsigned int only_wrong; /* it blames something, and nothing that it blames is true */
	unsigned int truth_open; /* a true limit is named, or listed as not ruled out */
	unsigned int passed, called_missed;
	unsigned int true_count[CAUSE_COUNT];
	/*
	 * By what was true, then by what was named first. A miss with several true limits
	 * is counted under the one named, or if that is wrong, under the last of them.
	 */
	unsigned int confusion[CAUSE_COUNT + 1][CAUSE_COUNT + 1];
};

/* Returns true if the first limit named is true. */
bool score_add(struct score *score, const struct judgement *judgement, unsigned int truth);
double score_percent(const struct score *score, unsigned int count);
void score_print_confusion(const struct score *score);

#endif /* ACCURACY_SCORE_H */
