// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>

#include "base/quantity.h"
#include "compare/change.h"
#include "experiment/conclusion_report.h"
#include "print/text.h"

/* Every failure is listed; of mere remarks, only the first few. */
#define MAX_REMARKS 3

char *slot_describe(const struct plan *plan, const struct slot *slot, char *buffer, size_t size)
{
	text_set(buffer, size, "%s", arm_name(slot->arm));
	if (slot->arm == ARM_DOSE)
		text_add(buffer, size, " %s", plan->delays.item[slot->delay]);
	if (plan->levels.count)
		text_add(buffer, size, ", %s %s", plan->level_name, plan->levels.item[slot->level]);
	return buffer;
}

static void add_row(struct document *document, const struct experiment *experiment,
		    const char *role, unsigned int metric, const struct effect *effect)
{
	document_cell(document, "%s", role);
	document_cell(document, "%s", experiment->plan->metric[metric].name);
	document_cell(document, "%s", format_figure(effect->a, experiment->unit[metric]).text);
	document_cell(document, "%s", format_figure(effect->b, experiment->unit[metric]).text);
	document_cell(document, "%s", format_effect(effect).text);
	document_cell(document, "%s", format_interval(effect->interval).text);
}

static void add_prediction(struct document *document, const char *prediction, enum match match)
{
	static const char *const words[] = { "unknown", "yes", "unclear", "no" };

	document_cell(document, "%s: %s", prediction, words[match]);
}

static void describe_difference(struct document *document, const struct experiment *experiment,
				const struct level_conclusion *found)
{
	document_table(document, "role|metric|>from|>to|>change|95% interval");
	add_row(document, experiment, "outcome", found->metric, &found->result.effect);
	if (found->metric != WALL_TIME_METRIC)
		add_row(document, experiment, "time", WALL_TIME_METRIC, &found->wall_time);
	add_row(document, experiment, "A/A noise", found->metric, &found->noise);
	if (plan_variants(experiment->plan, ARM_BARE))
		add_row(document, experiment, "overhead", WALL_TIME_METRIC, &found->overhead);
}

static void describe_effects(struct document *document, const struct experiment *experiment,
			     unsigned int level, const struct level_conclusion *found)
{
	const struct plan *plan = experiment->plan;
	char within[64];

	document_table(document, "role|metric|>from|>to|>change|95% interval|predicted");
	add_row(document, experiment, "outcome", plan->outcome, &found->result.effect);
	add_prediction(document, format_change(plan->change.item[level]).text, found->result.match);
	for (unsigned int i = 0; i < plan->mediator_count; i++) {
		add_row(document, experiment, "mediator", plan->mediator[i].metric,
			&found->mediator[i].effect);
		add_prediction(document, plan->mediator[i].direction > 0 ? "up" : "down",
			       found->mediator[i].match);
	}
	add_row(document, experiment, "negative", plan->negative_metric, &found->negative.effect);
	add_prediction(document,
		       TEXT_SET(within, "within %s", format_percent(plan->tolerance).text),
		       found->negative.match);
	add_row(document, experiment, "A/A noise", plan->outcome, &found->noise);
	document_cell(document, "%s", "");
	if (plan_variants(plan, ARM_BARE)) {
		add_row(document, experiment, "overhead", WALL_TIME_METRIC, &found->overhead);
		document_cell(document, "%s", "");
	}
}

static void describe_response(struct document *document, const struct experiment *experiment,
			      const struct level_conclusion *found)
{
	const struct plan *plan = experiment->plan;
	const char *unit = experiment->unit[plan->outcome];

	document_table(document, ">delay|>outcome|>change|>predicted|95% interval");
	for (unsigned int i = 0; i < plan->delays.count; i++) {
		const struct effect *effect = &found->response[i];

		document_cell(document, "%s",
			      format_time((double)plan->delay_ps[i] / PS_PER_SECOND).text);
		document_cell(document, "%s", format_figure(effect->b, unit).text);
		document_cell(document, "%s", format_effect(effect).text);
		document_cell(document, "%s", format_change(plan->response.item[i]).text);
		document_cell(document, "%s", i ? format_interval(effect->interval).text : "");
	}
}

static void describe_notes(struct document *document, const struct experiment *experiment)
{
	char slot[3 * PLAN_ITEM_BYTES], run[32];
	size_t remarks = 0;

	for (const struct trial_note *note = experiment->notes; note; note = note->next) {
		if (!note->failed && (!note->run || remarks++ >= MAX_REMARKS))
			continue;
		document_field(document, note->failed ? "Failed" : "Warning", "%s (%s): %s",
			       note->run ? TEXT_SET(run, "run %zu", note->run) : "warm-up",
			       slot_describe(experiment->plan, &note->slot, slot, sizeof(slot)),
			       note->text);
	}
	if (remarks > MAX_REMARKS)
		document_field(document, "Warning", "%zu more runs have warnings; --json has all",
			       remarks - MAX_REMARKS);
}

static void describe_arm(struct document *document, const char *label, const struct plan_arm *arm)
{
	if (*arm->command)
		document_field(document, label, "%s%s%s", arm->setup, *arm->setup ? ", then " : "",
			       arm->command);
}

static void describe_conditions(struct document *document, const struct experiment *experiment,
				const char *folder)
{
	const struct plan *plan = experiment->plan;

	document_heading(document, "Conditions tested");
	describe_arm(document, "Control", &plan->control);
	describe_arm(document, "Treatment", &plan->treatment);
	describe_arm(document, "Negative", &plan->negative);
	describe_arm(document, "Dose", &plan->dose);
	document_field(document, "Runs",
		       "%zu in %" PRIu64 " blocks%s, ordered by seed %" PRIu64 "%s; saved in %s",
		       experiment->done, plan->blocks, plan->levels.count ? " a level" : "",
		       experiment->seed, experiment->starts > 1 ? ", and resumed" : "", folder);
	if (!plan_variants(plan, ARM_BARE))
		document_field(document, "Overhead",
			       "no arm for it, as no instrument was attached");
	setups_describe(document, "set-up|control|treatment", &experiment->control_setup,
			&experiment->treatment_setup);
	if (plan->is_plain)
		document_paragraph(document, PLAIN_CAVEAT);
	document_paragraph(document, SCOPE_CAVEAT);
}

static void describe_claims(struct document *document, const struct plan *plan)
{
	if (!plan->is_plain || *plan->hypothesis)
		document_field(document, "Hypothesis", "%s", plan->hypothesis);
	if (*plan->verify)
		document_field(document, "Preserves", "%s (checked after each run by %s)",
			       *plan->preserves ? plan->preserves : "not stated", plan->verify);
	else if (!plan->is_plain || *plan->preserves)
		document_field(document, "Preserves", "%s (declared, not verified)",
			       plan->preserves);
}

void conclusion_print(FILE *out, const struct experiment *experiment,
		      const struct conclusion *conclusion, const char *folder)
{
	static const char *const titles[] = { "INCONCLUSIVE", "SUPPORTED", "REFUTED", "DIFFERENT" };
	static const enum tone tones[] = { TONE_WARNING, TONE_GOOD, TONE_BAD, TONE_PLAIN };
	char reason[sizeof(conclusion->reason) + 2], printable[2 * sizeof(reason)];
	const struct plan *plan = experiment->plan;
	struct document document = {};

	describe_claims(&document, plan);
	describe_notes(&document, experiment);
	for (unsigned int i = 0; i < plan_level_count(plan); i++) {
		if (plan->levels.count)
			document_heading(&document, "At %s %s: %s", plan->level_name,
					 plan->levels.item[i],
					 hypothesis_outcome_name(conclusion->level[i].outcome));
		if (plan->is_plain)
			describe_difference(&document, experiment, &conclusion->level[i]);
		else
			describe_effects(&document, experiment, i, &conclusion->level[i]);
		if (plan->delays.count)
			describe_response(&document, experiment, &conclusion->level[i]);
	}
	if (plan->delays.count)
		document_paragraph(&document, DOSE_CAVEAT);
	describe_conditions(&document, experiment, folder);
	text_set_printable(printable, sizeof(printable),
			   TEXT_SET(reason, ": %s", conclusion->reason));
	text_print_title(out, tones[conclusion->outcome], titles[conclusion->outcome], printable);
	fputc('\n', out);
	text_print(out, &document);
	document_release(&document);
}
