// SPDX-License-Identifier: GPL-2.0-or-later
#include "score.h"

static bool add_miss(struct score *score, const struct trial_result *result)
{
	const struct judgement *judgement = &result->judgement;
	unsigned int blamed = judgement->named & ~BIT(CAUSE_UNEXPLAINED), truth = result->truth;
	unsigned int strongest = result->strongest == CAUSE_NONE ? truth : BIT(result->strongest);
	bool is_right = truth & BIT(judgement->first);
	enum cause row = CAUSE_NONE;

	for (unsigned int cause = 0; cause < CAUSE_COUNT; cause++) {
		if (truth & BIT(cause)) {
			score->true_count[cause]++;
			row = cause;
		}
	}
	score->confusion[is_right ? judgement->first : row][judgement->first]++;
	score->true_first += is_right;
	score->only_wrong += blamed && !(judgement->named & truth);
	score->truth_open += !!((judgement->named | judgement->not_ruled_out) & truth);
	score->strongest_named += !!(judgement->named & strongest);
	score->called_missed += judgement->target_missed;
	return is_right;
}

bool score_add(struct score *score, const struct trial_result *result)
{
	const struct judgement *judgement = &result->judgement;

	score->trials[result->outcome]++;
	score->passed[result->outcome] += judgement->passes;
	switch (result->outcome) {
	case OUTCOME_MISSES:
		return add_miss(score, result) && !judgement->passes;
	case OUTCOME_MEETS:
		score->false_alarms += judgement->is_refused;
		return !judgement->is_refused;
	case OUTCOME_ENDS_BELOW:
		return !judgement->passes;
	default:
		return true;
	}
}

double score_percent(const struct score *score, unsigned int count, enum outcome outcome)
{
	return 100.0 * count / MAX(score->trials[outcome], 1);
}

void score_print_heading(const char *title)
{
	printf("  %-22s %6s %7s %7s %7s %9s %6s %6s %6s %7s\n", "", "", "true", "only", "left",
	       "strongest", "called", "false", "", "false");
	printf("  %-22s %6s %7s %7s %7s %9s %6s %6s %6s %7s\n", title, "misses", "first", "wrong",
	       "open", "named", "missed", "passes", "meet", "alarms");
}

void score_print_row(const char *name, const struct score *score)
{
	printf("  %-22s %6u %6.1f%% %6.1f%% %6.1f%% %8.1f%% %6u %6u %6u %7u\n", name,
	       score->trials[OUTCOME_MISSES],
	       score_percent(score, score->true_first, OUTCOME_MISSES),
	       score_percent(score, score->only_wrong, OUTCOME_MISSES),
	       score_percent(score, score->truth_open, OUTCOME_MISSES),
	       score_percent(score, score->strongest_named, OUTCOME_MISSES), score->called_missed,
	       score->passed[OUTCOME_MISSES] + score->passed[OUTCOME_ENDS_BELOW],
	       score->trials[OUTCOME_MEETS], score->false_alarms);
}

void score_print_confusion(const struct score *score)
{
	printf("%-22s %7s", "True \\ named first", "true in");
	for (unsigned int column = 0; column <= CAUSE_NONE; column++)
		printf("%4c", 'a' + column);
	putchar('\n');
	for (unsigned int row = 0; row <= CAUSE_NONE; row++) {
		printf("%c %-20s ", 'a' + row, cause_names[row]);
		if (row >= CAUSE_COUNT)
			printf("%7s", "");
		else
			printf("%6.1f%%",
			       score_percent(score, score->true_count[row], OUTCOME_MISSES));
		for (unsigned int column = 0; column <= CAUSE_NONE; column++) {
			if (score->confusion[row][column])
				printf("%4u", score->confusion[row][column]);
			else
				printf("%4s", ".");
		}
		putchar('\n');
	}
}
