// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>

#include "naive.h"
#include "score.h"
#include "study.h"
#include "traits.h"

struct tally {
	struct score gate[TRIAL_TAP_SETS], only_reading[TRIAL_TAP_SETS];
	struct score naive;
	struct score by_trait[TRAIT_COUNT];
};

static const char *const tap_names[TRIAL_TAP_SETS] = {
	[TAPS_ALL] = "all taps",
	[TAPS_TAG_IDS] = "basic taps and tag ids",
	[TAPS_BASIC_ONLY] = "basic taps alone",
};

static void note_truth(struct json_object *facts, const struct truth *truth)
{
	double most = 0;
	char gains[512] = "";

	for (unsigned int cause = 0; cause < CAUSE_COUNT; cause++) {
		if (!(truth->causes & BIT(cause)))
			continue;
		facts_add(facts, "truth", json_object_new_string(cause_names[cause]));
		TEXT_ADD(gains, " %s %+.1f%%", cause_names[cause], 100 * (truth->gain[cause] - 1));
		if (truth->gain[cause] >= MAX(most, INTERVENTION_TRUE_GAIN)) {
			most = truth->gain[cause];
			facts_set_text(facts, "strongest", cause_names[cause]);
		}
	}
	facts_set_text(facts, "gains", gains);
}

static int simulate(const struct study *study, const struct trial *trial,
		    const struct trial_files *files, struct json_object *facts, struct error *error)
{
	struct model_totals totals[TRIAL_UNTIDY_WINDOWS + 1];
	enum outcome outcome;
	enum cause naive;
	double gb_s;

	if (trial_files_record(files, trial, facts, totals, error) ||
	    trial_files_record_lesser(files, trial, error) ||
	    naive_judge(&naive, files->evidence[TAPS_ALL], &trial->deployed, error))
		return -1;
	outcome = outcome_find(study->model, trial, totals, &gb_s);
	facts_set_text(facts, "outcome", outcome_names[outcome]);
	facts_set_number(facts, "gb_s", gb_s);
	facts_set_number(facts, "target_gb_s", trial->target_gb_s);
	facts_set_number(facts, "read_share", trial->deployed.read_share);
	facts_set_text(facts, "naive", cause_names[naive]);
	for (unsigned int trait = 0; trait < TRAIT_COUNT; trait++)
		if (trait_applies(trait, &trial->deployed))
			facts_add(facts, "traits", json_object_new_string(trait_names[trait]));
	if (outcome == OUTCOME_MISSES) {
		struct truth truth = intervention_find_truth(study->model, trial);

		note_truth(facts, &truth);
	}
	return 0;
}

int simulate_tidy(const struct study *study, uint32_t seed, const struct trial_files *files,
		  struct json_object *facts, struct error *error)
{
	struct trial trial;

	trial_draw(&trial, seed, study->model);
	return simulate(study, &trial, files, facts, error);
}

int simulate_untidy(const struct study *study, uint32_t seed, const struct trial_files *files,
		    struct json_object *facts, struct error *error)
{
	struct trial trial;

	trial_draw_untidy(&trial, seed, study->model);
	return simulate(study, &trial, files, facts, error);
}

static void print_case(const char *evidence, struct json_object *facts,
		       const struct trial_result *result)
{
	printf("%s %s: %.2f of %.2f GB/s\n", evidence, outcome_names[result->outcome],
	       facts_number(facts, "gb_s"), facts_number(facts, "target_gb_s"));
	if (result->outcome == OUTCOME_MISSES)
		printf("  true, with the gain of each alone:%s\n", facts_text(facts, "gains"));
	printf("  gate: %s\n  %s\n\n", result->judgement.summary, facts_text(facts, "command"));
}

static int read_result(struct trial_result *result, const struct trial_files *files,
		       struct json_object *facts, struct error *error)
{
	result->truth = facts_causes(facts, "truth");
	result->strongest = facts_cause(facts, "strongest");
	for (result->outcome = 0; result->outcome < OUTCOME_COUNT; result->outcome++)
		if (!strcmp(facts_text(facts, "outcome"), outcome_names[result->outcome]))
			return 0;
	return error_set(error, "%s has no outcome; remove that trial's files", files->facts);
}

static unsigned int tap_sets(const struct study *study)
{
	return study->all_taps_only ? 1 : TRIAL_TAP_SETS;
}

static int judge(const struct study *study, const struct trial_files *files,
		 struct json_object *facts, void *context, struct error *error)
{
	enum cause naive = facts_cause(facts, "naive");
	struct tally *tally = context;
	struct trial_result result;

	if (read_result(&result, files, facts, error))
		return -1;
	result.judgement = (struct judgement){ .first = naive, .named = BIT(naive) };
	score_add(&tally->naive, &result);
	for (unsigned int taps = 0; taps < tap_sets(study); taps++) {
		bool is_right;

		if (judgement_ask(&result.judgement, study->gate, files->contract,
				  files->evidence[taps], error))
			return -1;
		is_right = score_add(&tally->gate[taps], &result);
		if (facts_number(facts, "read_share") == 100)
			score_add(&tally->only_reading[taps], &result);
		/* With fewer taps it may be unable to tell, but it must still not pass a miss. */
		if (taps != TAPS_ALL && (is_right || !result.judgement.passes))
			continue;
		if (study->lists_all || (study->lists_wrong && !is_right))
			print_case(files->evidence[taps], facts, &result);
		for (unsigned int trait = 0; trait < TRAIT_COUNT && taps == TAPS_ALL; trait++)
			if (facts_list_has(facts, "traits", trait_names[trait]))
				score_add(&tally->by_trait[trait], &result);
	}
	return 0;
}

static void print_tally(const struct study *study, const char *kind, const struct tally *tally)
{
	const unsigned int *trials = tally->naive.trials;

	printf("\nNaming the limit, %s: %u miss, %u meet, %u end below, %u are too close\n\n", kind,
	       trials[OUTCOME_MISSES], trials[OUTCOME_MEETS], trials[OUTCOME_ENDS_BELOW],
	       trials[OUTCOME_TOO_CLOSE]);
	score_print_confusion(&tally->gate[TAPS_ALL]);
	putchar('\n');
	score_print_heading("Judge");
	for (unsigned int taps = 0; taps < tap_sets(study); taps++) {
		score_print_row(tap_names[taps], &tally->gate[taps]);
		if (taps != TAPS_ALL)
			score_print_row("  where it only reads", &tally->only_reading[taps]);
	}
	score_print_row("naive rule", &tally->naive);
	putchar('\n');
}

static double percent_passed(const struct score *score)
{
	unsigned int passed = score->passed[OUTCOME_MISSES] + score->passed[OUTCOME_ENDS_BELOW];
	unsigned int trials = score->trials[OUTCOME_MISSES] + score->trials[OUTCOME_ENDS_BELOW];

	return 100.0 * passed / MAX(trials, 1);
}

static int check_targets(const struct study *study, const struct tally *tally, double least_first,
			 double least_rarest)
{
	const struct score *gate = &tally->gate[TAPS_ALL];
	double rarest = 100;
	char what[64];
	int missed;

	missed = study_at_least("A true limit is named first",
				score_percent(gate, gate->true_first, OUTCOME_MISSES), least_first);
	missed += study_at_most("Only wrong limits are named",
				score_percent(gate, gate->only_wrong, OUTCOME_MISSES), 1.5);
	for (unsigned int taps = 0; taps < tap_sets(study); taps++)
		missed += study_at_most(TEXT_SET(what, "A miss passes, %s", tap_names[taps]),
					percent_passed(&tally->gate[taps]), 0);
	for (unsigned int cause = 0; cause < CAUSE_COUNT; cause++)
		rarest = MIN(rarest, score_percent(gate, gate->true_count[cause], OUTCOME_MISSES));
	return missed + study_at_least("The rarest limit is true", rarest, least_rarest);
}

int score_tidy(const struct study *study, const char *kind, struct error *error)
{
	struct tally tally = { 0 };
	int trials = study_judge(study, kind, judge, &tally, error);

	if (trials <= 0)
		return trials;
	print_tally(study, kind, &tally);
	return check_targets(study, &tally, 98.4, 2);
}

int score_untidy(const struct study *study, const char *kind, struct error *error)
{
	struct tally tally = { 0 };
	const struct score *gate = &tally.gate[TAPS_ALL];
	int trials = study_judge(study, kind, judge, &tally, error), missed;

	if (trials <= 0)
		return trials;
	print_tally(study, kind, &tally);
	score_print_heading("All taps, runs with");
	for (unsigned int trait = 0; trait < TRAIT_COUNT; trait++)
		score_print_row(trait_names[trait], &tally.by_trait[trait]);
	putchar('\n');
	missed = check_targets(study, &tally, 97, 1);
	return missed + study_at_most("A device that meets its target is refused",
				      score_percent(gate, gate->false_alarms, OUTCOME_MEETS), 1);
}
