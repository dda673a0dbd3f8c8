// SPDX-License-Identifier: GPL-2.0-or-later
#include "score.h"

bool score_add(struct score *score, const struct judgement *judgement, unsigned int truth)
{
	unsigned int blamed = judgement->named & ~BIT(CAUSE_UNEXPLAINED);
	bool is_right = truth & BIT(judgement->first);
	enum cause row = CAUSE_NONE;

	for (unsigned int cause = 0; cause < CAUSE_COUNT; cause++) {
		if (truth & BIT(cause)) {
			score->true_count[cause]++;
			row = cause;
		}
	}
	score->confusion[is_right ? judgement->first : row][judgement->first]++;
	score->misses++;
	score->true_first += is_right;
	score->only_wrong += blamed && !(judgement->named & truth);
	score->truth_open += !!((judgement->named | judgement->not_ruled_out) & truth);
	score->passed += judgement->passes;
	score->called_missed += judgement->target_missed;
	return is_right;
}

double score_percent(const struct score *score, unsigned int count)
{
	return 100.0 * count / score->misses;
}

void score_print_confusion(const struct score *score)
{
	printf("%-22s %7s", "True \\ named first", "true in");
	for (unsigned int column = 0; column <= CAUSE_NONE; column++)
		printf("%4c", 'a' + column);
	putchar('\n');
	for (unsigned int row = 0; row <= CAUSE_NONE; row++) {
		printf("%c %-20s ", 'a' + row, row == CAUSE_NONE ? "(none)" : cause_names[row]);
		if (row == CAUSE_NONE)
			printf("%7s", "");
		else
			printf("%6.1f%%", score_percent(score, score->true_count[row]));
		for (unsigned int column = 0; column <= CAUSE_NONE; column++) {
			if (score->confusion[row][column])
				printf("%4u", score->confusion[row][column]);
			else
				printf("%4s", ".");
		}
		putchar('\n');
	}
}
