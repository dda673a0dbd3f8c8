// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "exhibit.h"
#include "judgement.h"
#include "study.h"

#define MIN_JITTER 10
/* Twenty times a recorded run. */
#define LONG_RUN_REQUESTS 360000

/* Returns 1 if the interval covers the long-run rate, 0 if not, or -1. */
static int run_trial(const struct study *study, uint32_t seed, double *half_width_percent,
		     struct error *error)
{
	struct judgement gate;
	struct exhibit files;
	struct trial trial;
	double rate;
	bool covers;

	trial_draw(&trial, seed, study->model);
	trial.deployed.jitter = MAX(trial.deployed.jitter, MIN_JITTER);
	if (exhibit_create(&files, &trial, study->folder, "interval", error) ||
	    judgement_ask(&gate, study->gate, files.contract, files.evidence, error))
		return -1;
	if (!study->keeps_files)
		exhibit_remove(&files);

	/* Another seed, so that the long run does not contain the recorded one. */
	trial.deployed.seed = ~seed;
	rate = trial_rate(&trial, measure_rates(study->model, &trial.deployed, LONG_RUN_REQUESTS));
	covers = gate.low_gb_s <= rate && rate <= gate.high_gb_s;
	*half_width_percent = 100 * (gate.high_gb_s - gate.low_gb_s) / 2 / rate;
	if (isnan(*half_width_percent))
		*half_width_percent = INFINITY;
	if (study->lists_all || (study->lists_wrong && !covers))
		printf("Seed %u: long run %.6f GB/s, interval %.6f to %.6f\n", seed, rate,
		       gate.low_gb_s, gate.high_gb_s);
	return covers;
}

static int compare_doubles(const void *a, const void *b)
{
	double first = *(const double *)a, second = *(const double *)b;

	return (first > second) - (first < second);
}

static int run_trials(const struct study *study, double *half_widths, struct error *error)
{
	double covered = 0, median;
	int missed;

	for (uint64_t i = 0; i < study->interval_runs; i++) {
		int covers = run_trial(study, study->first_seed + i, &half_widths[i], error);

		if (covers < 0)
			return -1;
		covered += covers;
	}
	covered = 100 * covered / study->interval_runs;
	qsort(half_widths, study->interval_runs, sizeof(*half_widths), compare_doubles);
	median = half_widths[study->interval_runs / 2];

	printf("\nThe 95%% interval: %" PRIu64 " jittered runs from seed %" PRIu64 "\n",
	       study->interval_runs, study->first_seed);
	missed =
		study_target("It covers the long-run rate", covered, "at least 90%", covered >= 90);
	return missed + study_target("Median half-width", median, "under 1%", median < 1);
}

int study_interval(const struct study *study, struct error *error)
{
	double *half_widths = calloc(study->interval_runs, sizeof(*half_widths));
	int missed;

	if (!half_widths)
		return error_set(error, "out of memory");
	missed = run_trials(study, half_widths, error);
	free(half_widths);
	return missed;
}
