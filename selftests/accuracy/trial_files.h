/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A trial as files, named KIND-SEED in one folder. The gate gets the contract and a
 * recording, and nothing else. The facts are what the simulations found, as JSON; they
 * are written last, so a trial that has them is whole and can be scored at any time.
 */
#ifndef ACCURACY_TRIAL_FILES_H
#define ACCURACY_TRIAL_FILES_H

#include <json-c/json.h>
#include <limits.h>

#include "trial.h"

#define TRIAL_FACTS_SUFFIX ".facts.json"

/* TAPS_ALL, TAPS_TAG_IDS and TAPS_BASIC_ONLY. */
#define TRIAL_TAP_SETS 3

struct trial_files {
	char contract[PATH_MAX];
	char evidence[TRIAL_TAP_SETS][PATH_MAX];
	char facts[PATH_MAX];
};

void trial_files_name(struct trial_files *files, const char *folder, const char *kind,
		      uint32_t seed);
/*
 * Writes the contract and the recording with all taps, and starts the @facts. If @totals is
 * not NULL, it gets the engine's own at each snapshot of the run.
 */
int trial_files_record(const struct trial_files *files, const struct trial *trial,
		       struct json_object *facts, struct model_totals *totals, struct error *error);
/* Records the same run with the lesser sets of taps. */
int trial_files_record_lesser(const struct trial_files *files, const struct trial *trial,
			      struct error *error);
int trial_files_save_facts(const struct trial_files *files, struct json_object *facts,
			   struct error *error);
void trial_files_remove(const struct trial_files *files);

#endif /* ACCURACY_TRIAL_FILES_H */
