// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <stdlib.h>

#include "judgement.h"
#include "study.h"

#define MIN_JITTER 10
/* Twenty times a recorded run. */
#define LONG_RUN_REQUESTS 360000

struct tally {
	unsigned int runs, covered;
	double *half_widths; /* in percent, of each run */
};

int simulate_interval(const struct study *study, uint32_t seed, const struct trial_files *files,
		      struct json_object *facts, struct error *error)
{
	struct rates rates;
	struct trial trial;

	trial_draw(&trial, seed, study->model);
	trial.deployed.jitter = MAX(trial.deployed.jitter, MIN_JITTER);
	if (trial_files_record(files, &trial, facts, NULL, error))
		return -1;
	/* Another seed, so that the long run does not contain the recorded one. */
	trial.deployed.seed = ~seed;
	rates = measure_rates(study->model, &trial.deployed, LONG_RUN_REQUESTS);
	facts_set_number(facts, "gb_s", trial_rate(&trial, rates));
	return 0;
}

static int judge(const struct study *study, const struct trial_files *files,
		 struct json_object *facts, void *context, struct error *error)
{
	double rate = facts_number(facts, "gb_s"), half_width, *grown;
	const char *evidence = files->evidence[TAPS_ALL];
	struct tally *tally = context;
	struct judgement gate;
	bool covers;

	if (judgement_ask(&gate, study->gate, files->contract, evidence, error))
		return -1;
	grown = reallocarray(tally->half_widths, tally->runs + 1, sizeof(*grown));
	if (!grown)
		return error_set(error, "out of memory");
	covers = gate.low_gb_s <= rate && rate <= gate.high_gb_s;
	half_width = 100 * (gate.high_gb_s - gate.low_gb_s) / 2 / rate;
	tally->half_widths = grown;
	tally->half_widths[tally->runs++] = isnan(half_width) ? INFINITY : half_width;
	tally->covered += covers;
	if (study->lists_all || (study->lists_wrong && !covers))
		printf("%s: long run %.6f GB/s, interval %.6f to %.6f\n", evidence, rate,
		       gate.low_gb_s, gate.high_gb_s);
	return 0;
}

static int compare_doubles(const void *a, const void *b)
{
	double first = *(const double *)a, second = *(const double *)b;

	return (first > second) - (first < second);
}

static int check_targets(struct tally *tally)
{
	int missed;

	qsort(tally->half_widths, tally->runs, sizeof(*tally->half_widths), compare_doubles);
	printf("\nThe 95%% interval: %u jittered runs\n", tally->runs);
	missed = study_at_least("It covers the long-run rate", 100.0 * tally->covered / tally->runs,
				90);
	return missed + study_at_most("Median half-width", tally->half_widths[tally->runs / 2], 1);
}

int score_interval(const struct study *study, const char *kind, struct error *error)
{
	struct tally tally = { 0 };
	int result = study_judge(study, kind, judge, &tally, error);

	if (result > 0)
		result = check_targets(&tally);
	free(tally.half_widths);
	return result;
}
