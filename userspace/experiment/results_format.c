// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <time.h>

#include "evidence/format.h"
#include "experiment/results_format.h"
#include "print/json.h"

/* Results leave out text that is empty. */
static void put_text(struct json_object *to, const char *key, const char *text)
{
	if (*text)
		json_add_text(to, key, text);
}

static struct json_object *new_record(const char *type)
{
	struct json_object *record = json_object_new_object();

	put_text(record, "type", type);
	return record;
}

struct json_object *results_header(const struct experiment *experiment)
{
	struct json_object *header = new_record("header");

	put_text(header, "format", RESULTS_FORMAT);
	json_add_count(header, "version", RESULTS_VERSION);
	put_text(header, "plan_sha256", experiment->plan->sha256);
	put_text(header, "hypothesis", experiment->plan->hypothesis);
	json_add_count(header, "seed", experiment->seed);
	json_add_count(header, "runs", experiment->planned);
	return header;
}

struct json_object *results_start(void)
{
	struct json_object *start = new_record("start");
	time_t now = time(NULL);
	char text[32];
	struct tm utc;

	if (gmtime_r(&now, &utc) && strftime(text, sizeof(text), "%FT%TZ", &utc))
		put_text(start, "time", text);
	put_text(start, "tool", "pcie-gate " PCIE_GATE_VERSION);
	return start;
}

static void put_figures(struct json_object *record, const struct plan *plan,
			const struct run_report *report)
{
	struct json_object *metrics = json_add_object(record, "metrics");
	struct json_object *units = json_add_object(record, "units");
	struct json_object *setup = json_add_object(record, "setup");

	for (unsigned int i = 0; i < plan->metric_count; i++) {
		double value = report->trial.value[i];

		json_add(metrics, plan->metric[i].name,
			 isfinite(value) ? json_object_new_double(value) : NULL);
		put_text(units, plan->metric[i].name, report->unit[i]);
	}
	for (enum setup_item item = 0; item < SETUP_COUNT; item++)
		put_text(setup, setup_item_name(item), report->setup.item[item].first);
}

struct json_object *results_run(const struct experiment *experiment,
				const struct run_report *report)
{
	const struct trial *trial = &report->trial;
	struct json_object *record = new_record(trial->slot.block ? "run" : "warmup");

	if (trial->slot.block) {
		json_add_count(record, "run", experiment->done + 1);
		json_add_count(record, "block", trial->slot.block);
	}
	put_text(record, "arm", arm_name(trial->slot.arm));
	json_add_count(record, "level", trial->slot.level);
	json_add_count(record, "delay", trial->slot.delay);
	json_add_count(record, "seed", trial->slot.seed);
	json_add_bool(record, "failed", trial->failed);
	put_text(record, "problem", trial->problem.text);
	put_figures(record, experiment->plan, report);
	return record;
}

static const char *get_text(struct json_object *object, const char *key)
{
	return evidence_get_string(object, key) ?: "";
}

struct experiment *results_take_header(const struct plan *plan, struct json_object *header,
				       struct error *error)
{
	struct experiment *experiment = NULL;
	uint64_t version, seed;

	if (strcmp(get_text(header, "format"), RESULTS_FORMAT)) {
		error_set(error, "these are not an experiment's results; choose another folder");
		return NULL;
	}
	if (evidence_get_number(header, "version", UINT64_MAX, &version, error))
		return NULL;
	if (version > RESULTS_VERSION) {
		error_set(error,
			  "these results are of version %" PRIu64
			  ", newer than %d; upgrade pcie-gate",
			  version, RESULTS_VERSION);
	} else if (strcmp(get_text(header, "plan_sha256"), plan->sha256)) {
		error_set(
			error,
			"the plan is not the one that these results were made with; restore it, or give a new folder with -o");
	} else if (!evidence_get_number(header, "seed", PLAN_MAX_SEED, &seed, error)) {
		experiment = experiment_new(plan, seed);
	}
	return experiment;
}

static int take_slot(const struct plan *plan, struct json_object *record, struct slot *slot,
		     struct error *error)
{
	uint64_t level, delay;

	while (slot->arm < ARM_COUNT && strcmp(arm_name(slot->arm), get_text(record, "arm")))
		slot->arm++;
	if (slot->arm == ARM_COUNT || !plan_variants(plan, slot->arm))
		return error_set(error, "its arm is not one of the plan's");
	if (evidence_get_number(record, "level", plan_level_count(plan) - 1, &level, error) ||
	    evidence_get_number(record, "delay", plan_variants(plan, slot->arm) - 1, &delay, error))
		return -1;
	slot->level = (unsigned int)level;
	slot->delay = (unsigned int)delay;
	return 0;
}

static int take_place(const struct experiment *experiment, struct json_object *record,
		      struct slot *slot, struct error *error)
{
	const struct slot *due = &experiment->slots[experiment->done];
	uint64_t number;

	if (evidence_get_number(record, "run", experiment->planned, &number, error))
		return -1;
	if (number != experiment->done + 1 || slot->arm != due->arm || slot->level != due->level ||
	    slot->delay != due->delay)
		return error_set(error, "this is not run %zu of the plan, which should come next",
				 experiment->done + 1);
	*slot = *due;
	return 0;
}

static int take_values(struct experiment *experiment, struct json_object *record,
		       struct trial *trial, struct error *error)
{
	struct json_object *metrics = json_object_object_get(record, "metrics");

	for (unsigned int i = 0; i < experiment->plan->metric_count; i++) {
		const char *name = experiment->plan->metric[i].name;
		struct json_object *value = json_object_object_get(metrics, name);
		bool number = json_object_is_type(value, json_type_double) ||
			      json_object_is_type(value, json_type_int);

		trial->value[i] = number ? json_object_get_double(value) : NAN;
		if (trial->failed || (trial->slot.arm == ARM_BARE && i != WALL_TIME_METRIC))
			continue;
		if (!number && experiment->plan->outcome_is_open && i == experiment->plan->outcome)
			continue;
		if (!isfinite(trial->value[i]) || trial->value[i] < 0)
			return error_set(error, "the run did not fail, yet has no %s", name);
		TEXT_SET(experiment->unit[i], "%s",
			 get_text(json_object_object_get(record, "units"), name));
	}
	return 0;
}

static int take_trial(struct experiment *experiment, struct json_object *record, bool is_warmup,
		      struct error *error)
{
	struct json_object *failed = json_object_object_get(record, "failed");
	struct json_object *saved = json_object_object_get(record, "setup");
	struct trial trial = { .failed = json_object_get_boolean(failed) };
	struct setup *setup;

	if (!json_object_is_type(failed, json_type_boolean))
		return error_set(error, "\"failed\" must be true or false");
	if (take_slot(experiment->plan, record, &trial.slot, error) ||
	    (!is_warmup && take_place(experiment, record, &trial.slot, error)) ||
	    take_values(experiment, record, &trial, error))
		return -1;
	TEXT_SET(trial.problem.text, "%s", get_text(record, "problem"));
	setup = experiment_setup(experiment, &trial.slot);
	for (enum setup_item item = 0; setup && item < SETUP_COUNT; item++)
		setup_note(setup, item, "%s", get_text(saved, setup_item_name(item)));
	experiment_add(experiment, &trial);
	return 0;
}

int results_take_record(struct experiment *experiment, struct json_object *record,
			struct error *error)
{
	const char *type = get_text(record, "type");

	if (!*type || !strcmp(type, "header"))
		return error_set(error, "the record has no type, or is a second header");
	experiment->starts += !strcmp(type, "start");
	if (!strcmp(type, "run") || !strcmp(type, "warmup"))
		return take_trial(experiment, record, !strcmp(type, "warmup"), error);
	return 0;
}
