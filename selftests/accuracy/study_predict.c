// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "alteration.h"
#include "study.h"
#include "tool.h"

#define CHANGES_EACH 3
#define CLOSE 0.05

struct tally {
	double changes, close, beaten, refused;
	double moved, moved_close; /* of the changes that moved the rate by more than CLOSE */
};

/* Leaves a device that only reads or only writes, limited by link, tags, credits or depth. */
static void make_plain(struct settings *device)
{
	device->read_share = device->read_share > 50 ? 100 : 0;
	device->replay = 0;
	device->completion_buffer = 0;
	device->completer_gb_s = 0;
	device->sink_gb_s = 0;
	device->host_accept = 100;
	device->offered_gb_s = 0;
	device->hidden_gb_s = 0;
}

static int simulate(const struct study *study, const struct trial *trial,
		    const struct trial_files *files, struct json_object *facts, struct error *error)
{
	struct random random = random_seeded(trial->seed, 4);
	unsigned int drawn = 0;

	facts_set_number(facts, "gb_s",
			 intervention_measure(study->model, &trial->deployed).payload_gb_s);
	for (unsigned int i = 0; i < CHANGES_EACH; i++) {
		struct alteration alteration;
		struct json_object *change;

		if (!alteration_draw(&alteration, &trial->deployed, &random, &drawn))
			break;
		change = json_object_new_object();
		for (unsigned int term = 0; term < alteration.count; term++)
			facts_add(change, "terms", json_object_new_string(alteration.term[term]));
		facts_set_number(change, "gb_s",
				 intervention_measure(study->model, &alteration.device)
					 .payload_gb_s);
		facts_add(facts, "changes", change);
	}
	return trial_files_record(files, trial, facts, NULL, error);
}

int simulate_any_change(const struct study *study, uint32_t seed, const struct trial_files *files,
			struct json_object *facts, struct error *error)
{
	struct trial trial;

	trial_draw(&trial, seed, study->model);
	return simulate(study, &trial, files, facts, error);
}

int simulate_plain_change(const struct study *study, uint32_t seed, const struct trial_files *files,
			  struct json_object *facts, struct error *error)
{
	struct trial trial;

	trial_draw(&trial, seed, study->model);
	make_plain(&trial.deployed);
	return simulate(study, &trial, files, facts, error);
}

/* In GB/s; NAN if the command refuses. */
static double ask(const char *gate, const char *evidence, struct json_object *change)
{
	const char *argv[7 + 2 * ALTERATION_MAX_TERMS] = {
		gate, "predict", "link", "--json", "--evidence", evidence,
	};
	size_t terms = MIN(facts_count(change, "terms"), ALTERATION_MAX_TERMS);
	struct json_object *result;
	double gb_s;

	for (size_t i = 0; i < terms; i++) {
		argv[6 + 2 * i] = "--set";
		argv[7 + 2 * i] = json_object_get_string(facts_item(change, "terms", i));
	}
	result = tool_run(argv);
	gb_s = facts_number(result, "rate_bytes_per_s") / 1e9;
	json_object_put(result);
	return gb_s;
}

static int judge(const struct study *study, const struct trial_files *files,
		 struct json_object *facts, void *context, struct error *error)
{
	const char *evidence = files->evidence[TAPS_ALL];
	double before = facts_number(facts, "gb_s");
	struct tally *tally = context;

	if (!facts_count(facts, "changes"))
		return error_set(error, "%s has no changes; remove that trial's files",
				 files->facts);
	for (size_t i = 0; i < facts_count(facts, "changes"); i++) {
		struct json_object *change = facts_item(facts, "changes", i);
		double predicted = ask(study->gate, evidence, change);
		double after = facts_number(change, "gb_s");
		bool close = fabs(predicted / after - 1) <= CLOSE;
		bool moved = fabs(after / before - 1) > CLOSE;

		tally->changes++;
		tally->close += close;
		tally->beaten += after > (1 + CLOSE) * predicted;
		tally->refused += !!isnan(predicted);
		tally->moved += moved;
		tally->moved_close += moved && close;
		if (study->lists_all || (study->lists_wrong && !close))
			printf("%s: from %.2f to %.2f GB/s, predicted %.2f, for %s\n  %s\n",
			       evidence, before, after, predicted, facts_text(change, "terms"),
			       facts_text(facts, "command"));
	}
	return 0;
}

static int score(const struct study *study, const char *kind, double least_close,
		 double most_beaten, struct error *error)
{
	struct tally tally = { 0 };
	int devices = study_judge(study, kind, judge, &tally, error), missed;

	if (devices <= 0)
		return devices;
	printf("\n%s: %d devices, %.0f changes, %.0f refused, %.0f moved, %.0f of those right\n",
	       kind, devices, tally.changes, tally.refused, tally.moved, tally.moved_close);
	missed = study_at_least("The prediction is within 5%", 100 * tally.close / tally.changes,
				least_close);
	return missed + study_at_most("The rerun beats it by over 5%",
				      100 * tally.beaten / tally.changes, most_beaten);
}

int score_any_change(const struct study *study, const char *kind, struct error *error)
{
	return score(study, kind, 85.8, 1.7, error);
}

int score_plain_change(const struct study *study, const char *kind, struct error *error)
{
	return score(study, kind, 90.8, 1.95, error);
}
