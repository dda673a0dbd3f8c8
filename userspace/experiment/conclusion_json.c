// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "compare/change.h"
#include "experiment/conclusion_report.h"

static struct json_object *add_effect(struct json_object *to, const char *key,
				      const struct experiment *experiment, unsigned int metric,
				      const struct effect *effect)
{
	struct json_object *entry = json_add_object(to, key);

	json_add_text(entry, "name", experiment->plan->metric[metric].name);
	json_add_text(entry, "unit", experiment->unit[metric]);
	effect_add_json(entry, effect);
	return entry;
}

static struct json_object *add_tested(struct json_object *to, const char *key,
				      const struct experiment *experiment, unsigned int metric,
				      const struct tested *tested)
{
	static const enum tristate states[] = {
		[MATCH_UNKNOWN] = STATE_UNKNOWN,
		[MATCH_AS_PREDICTED] = STATE_ON,
		[MATCH_UNCLEAR] = STATE_UNKNOWN,
		[MATCH_CONTRARY] = STATE_OFF,
	};
	struct json_object *entry = add_effect(to, key, experiment, metric, &tested->effect);

	json_add_tristate(entry, "as_predicted", states[tested->match]);
	return entry;
}

static void add_response(struct json_object *to, const struct experiment *experiment,
			 const struct level_conclusion *found)
{
	struct json_object *array = json_add_array(to, "dose_response"), *entry;
	const struct plan *plan = experiment->plan;

	for (unsigned int i = 0; i < plan->delays.count; i++) {
		entry = add_effect(array, NULL, experiment, plan->outcome, &found->response[i]);
		json_add_number(entry, "delay_ns", (double)plan->delay_ps[i] / 1000);
		json_add_number(entry, "predicted_percent", 100 * plan->response.item[i]);
	}
}

static void add_level(struct json_object *to, const struct experiment *experiment,
		      unsigned int level, const struct level_conclusion *found)
{
	const struct plan *plan = experiment->plan;
	struct json_object *entry, *mediators;

	json_add_text(to, "level", plan->levels.item[level]);
	json_add_text(to, "outcome", hypothesis_outcome_name(found->outcome));
	json_add_text(to, "reason", found->reason);
	entry = add_tested(to, "effect", experiment, found->metric, &found->result);
	json_add_number(entry, "predicted_percent",
			plan->is_plain ? NAN : 100 * plan->change.item[level]);
	mediators = json_add_array(to, "mediators");
	for (unsigned int i = 0; i < plan->mediator_count; i++) {
		entry = add_tested(mediators, NULL, experiment, plan->mediator[i].metric,
				   &found->mediator[i]);
		json_add_text(entry, "direction", plan->mediator[i].direction > 0 ? "up" : "down");
	}
	if (plan->is_plain) {
		json_add_null(to, "negative_control");
	} else {
		entry = add_tested(to, "negative_control", experiment, plan->negative_metric,
				   &found->negative);
		json_add_number(entry, "tolerance_percent", 100 * plan->tolerance);
	}
	add_effect(to, "wall_time", experiment, WALL_TIME_METRIC, &found->wall_time);
	add_effect(to, "noise", experiment, found->metric, &found->noise);
	if (plan_variants(plan, ARM_BARE))
		add_effect(to, "overhead", experiment, WALL_TIME_METRIC, &found->overhead);
	else
		json_add_null(to, "overhead");
	add_response(to, experiment, found);
}

static void add_notes(struct json_object *to, const struct experiment *experiment)
{
	struct json_object *failures = json_add_array(to, "failed_runs");
	struct json_object *warnings = json_add_array(to, "run_warnings");

	for (const struct trial_note *note = experiment->notes; note; note = note->next) {
		struct json_object *entry =
			json_add_object(note->failed ? failures : warnings, NULL);

		json_add_known(entry, "run", note->run);
		json_add_text(entry, "arm", arm_name(note->slot.arm));
		json_add_text(entry, "level", experiment->plan->levels.item[note->slot.level]);
		json_add_text(entry, "problem", note->text);
	}
}

static void add_conditions(struct json_object *to, const struct experiment *experiment)
{
	static const enum arm declared[] = { ARM_CONTROL, ARM_TREATMENT, ARM_NEGATIVE, ARM_DOSE };
	struct json_object *arms = json_add_array(to, "arms"), *entry;
	const struct plan *plan = experiment->plan;

	for (size_t i = 0; i < ARRAY_SIZE(declared); i++) {
		if (!plan_variants(plan, declared[i]))
			continue;
		entry = json_add_object(arms, NULL);
		json_add_text(entry, "arm", arm_name(declared[i]));
		json_add_text(entry, "setup", plan_arm(plan, declared[i])->setup);
		json_add_text(entry, "command", plan_arm(plan, declared[i])->command);
	}
	json_add_text(to, "level_name", plan->levels.count ? plan->level_name : NULL);
	setups_add_json(to, &experiment->control_setup, &experiment->treatment_setup);
}

struct json_object *conclusion_to_json(const struct experiment *experiment,
				       const struct conclusion *conclusion, const char *folder)
{
	struct json_object *result = json_object_new_object(), *array;
	const struct plan *plan = experiment->plan;

	json_add_text(result, "outcome", hypothesis_outcome_name(conclusion->outcome));
	json_add_text(result, "reason", conclusion->reason);
	json_add_text(result, "hypothesis", plan->hypothesis);
	json_add_text(result, "preserves", plan->preserves);
	json_add_text(result, "verify", plan->verify);
	array = json_add_array(result, "levels");
	for (unsigned int i = 0; i < plan_level_count(plan); i++)
		add_level(json_add_object(array, NULL), experiment, i, &conclusion->level[i]);
	add_notes(result, experiment);
	add_conditions(result, experiment);
	json_add_known(result, "seed", experiment->seed);
	json_add_known(result, "blocks", plan->blocks);
	json_add_number(result, "runs", (double)experiment->done);
	json_add_known(result, "planned_runs", experiment->planned);
	json_add_bool(result, "resumed", experiment->starts > 1);
	json_add_text(result, "results", folder);
	array = json_add_array(result, "caveats");
	json_add_text(array, NULL, SCOPE_CAVEAT);
	if (plan->is_plain)
		json_add_text(array, NULL, PLAIN_CAVEAT);
	if (plan->delays.count)
		json_add_text(array, NULL, DOSE_CAVEAT);
	return result;
}
