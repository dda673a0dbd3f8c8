// SPDX-License-Identifier: GPL-2.0-or-later
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "study.h"

int study_simulate(const struct study *study, const char *kind, uint32_t first_seed, uint32_t count,
		   simulate_fn *simulate, struct error *error)
{
	for (uint32_t seed = first_seed; seed < first_seed + count; seed++) {
		struct json_object *facts;
		struct trial_files files;
		bool failed;

		trial_files_name(&files, study->folder, kind, seed);
		if (!access(files.facts, F_OK))
			continue;
		facts = json_object_new_object();
		failed = simulate(study, seed, &files, facts, error) ||
			 trial_files_save_facts(&files, facts, error);
		json_object_put(facts);
		if (failed)
			return error_prefix(error, "%s trial %u: ", kind, seed);
	}
	return 0;
}

/* If @name is that of the facts of a trial of @kind, names its @files. */
static bool is_trial(const struct study *study, const char *kind, const char *name,
		     struct trial_files *files)
{
	const char *dash = strrchr(name, '-');

	if (!dash)
		return false;
	trial_files_name(files, study->folder, kind, strtoul(dash + 1, NULL, 10));
	return !strcmp(strrchr(files->facts, '/') + 1, name);
}

static int judge_trial(const struct study *study, const struct trial_files *files, judge_fn *judge,
		       void *tally, struct error *error)
{
	struct json_object *facts = json_object_from_file(files->facts);
	int result;

	if (json_object_is_type(facts, json_type_object))
		result = judge ? judge(study, files, facts, tally, error) : 0;
	else
		result = error_set(error, "%s is damaged; remove that trial's files", files->facts);
	json_object_put(facts);
	return result;
}

int study_judge(const struct study *study, const char *kind, judge_fn *judge, void *tally,
		struct error *error)
{
	struct dirent **entries;
	int count = scandir(study->folder, &entries, NULL, versionsort), trials = 0;

	if (count < 0)
		return error_set(error, "cannot read %s: %s", study->folder, strerror(errno));
	for (int i = 0; i < count; i++) {
		struct trial_files files;

		if (trials >= 0 && is_trial(study, kind, entries[i]->d_name, &files))
			trials = judge_trial(study, &files, judge, tally, error) ? -1 : trials + 1;
		free(entries[i]);
	}
	free(entries);
	return trials;
}

static int remove_trial(const struct study *study, const struct trial_files *files,
			struct json_object *facts, void *tally, struct error *error)
{
	(void)study, (void)facts, (void)tally, (void)error;
	trial_files_remove(files);
	return 0;
}

void study_remove(const struct study *study, const char *kind)
{
	struct error ignored;

	study_judge(study, kind, remove_trial, NULL, &ignored);
}

static int print_target(const char *what, double percent, const char *sense, double bound, bool met)
{
	char target[32];

	printf("  %-46s %6.2f%%  %-15s %s\n", what, percent,
	       TEXT_SET(target, "%s %g%%", sense, bound), met ? "met" : "MISSED");
	return !met;
}

int study_at_least(const char *what, double percent, double least)
{
	return print_target(what, percent, "at least", least, percent >= least);
}

int study_at_most(const char *what, double percent, double most)
{
	return print_target(what, percent, "at most", most, percent <= most);
}
