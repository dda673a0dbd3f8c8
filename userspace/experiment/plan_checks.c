// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "base/quantity.h"
#include "experiment/plan_checks.h"
#include "metrics/device_metrics.h"
#include "os/clock.h"
#include "os/words.h"

#define DEFAULT_TOLERANCE 0.05
#define NEGATIVE "negative control"

struct checking {
	struct plan_draft *draft;
	struct plan *plan;
	unsigned int *line;
	struct error *error;
};

static const char *const sections[ARM_COUNT] = {
	[ARM_CONTROL] = "control",
	[ARM_TREATMENT] = "treatment",
	[ARM_NEGATIVE] = NEGATIVE,
	[ARM_DOSE] = "dose",
};

/* Blames the key's line, or failing that its section's heading, for the error that follows. */
static struct error *at(const struct checking *c, const char *section, const char *name)
{
	*c->line = ini_form_line(&c->draft->form, section, name);
	return c->error;
}

static bool is_given(const struct checking *c, const char *section, const char *name)
{
	const struct ini_form *form = &c->draft->form;

	for (size_t i = 0; form->keys[i].name; i++)
		if (!strcmp(form->keys[i].section, section) &&
		    (name ? !strcmp(form->keys[i].name, name) && form->key_line[i] :
			    form->heading_line[i]))
			return true;
	return false;
}

static bool predicts(const struct checking *c)
{
	return is_given(c, "outcome", "change") || is_given(c, "mediators", NULL) ||
	       is_given(c, NEGATIVE, NULL) || is_given(c, "dose", NULL);
}

static int check_complete(const struct checking *c)
{
	const struct ini_form *form = &c->draft->form;

	c->plan->is_plain = !predicts(c);
	for (size_t i = 0; form->keys[i].name; i++) {
		const struct ini_key *key = &form->keys[i];
		bool optional = !strcmp(key->section, "levels") || !strcmp(key->section, "dose");
		bool is_arm = !strcmp(key->section, "control") ||
			      !strcmp(key->section, "treatment");

		if (c->plan->is_plain && !is_arm && !optional)
			continue;
		*c->line = form->heading_line[i];
		if (!*c->line && !optional)
			return error_set(
				c->error,
				"there is no [%s] section; `pcie-gate experiment --template` prints a plan to start from",
				key->section);
		if (*c->line && key->need == KEY_REQUIRED && !form->key_line[i])
			return error_set(c->error, "[%s] lacks %s; add, for example, %s = %s",
					 key->section, key->name, key->name, key->example);
	}
	return 0;
}

static int finish_outcome(const struct checking *c)
{
	struct plan_changes *change = &c->plan->change;
	unsigned int levels = plan_level_count(c->plan);

	plan_add_metric(c->plan, WALL_TIME);
	c->plan->outcome_is_open = !*c->draft->outcome;
	c->plan->outcome =
		plan_add_metric(c->plan, *c->draft->outcome ? c->draft->outcome : WORKLOAD_RATE);
	if (c->plan->is_plain)
		return 0;
	if (change->count != 1 && change->count != levels)
		return error_set(at(c, "outcome", "change"),
				 "change: give one, or one for each level");
	for (; change->count < levels; change->count++)
		change->item[change->count] = change->item[0];
	for (unsigned int i = 0; i < levels; i++)
		if (change->item[i] == 0)
			return error_set(at(c, "outcome", "change"),
					 "change: 0%% cannot be refuted; give the least change "
					 "that would bear the hypothesis out");
	return 0;
}

static int add_mediators(const struct checking *c, const char *key, const struct plan_list *names,
			 int direction)
{
	struct plan *plan = c->plan;

	for (unsigned int i = 0; i < names->count; i++) {
		unsigned int metric = plan_add_metric(plan, names->item[i]);
		bool repeated = metric == plan->outcome;

		for (unsigned int j = 0; j < plan->mediator_count; j++)
			repeated |= plan->mediator[j].metric == metric;
		if (repeated)
			return error_set(at(c, "mediators", key),
					 "%s: %s is the outcome or a mediator already; keep one",
					 key, names->item[i]);
		plan->mediator[plan->mediator_count++] =
			(struct plan_mediator){ metric, direction };
	}
	return 0;
}

static int finish_mediators(const struct checking *c)
{
	if (add_mediators(c, "up", &c->draft->up, 1) ||
	    add_mediators(c, "down", &c->draft->down, -1))
		return -1;
	if (!c->plan->mediator_count)
		return error_set(at(c, "mediators", "up"),
				 "[mediators] names none; add, for example, down = stall_no_tag");
	return 0;
}

static int finish_negative(const struct checking *c)
{
	const char *name = c->draft->negative_metric;
	struct plan *plan = c->plan;
	bool own_arm = *plan->negative.command, moves;

	if (!own_arm && (!*name || *plan->negative.setup))
		return error_set(at(c, NEGATIVE, "setup"),
				 "[" NEGATIVE "] needs a metric that the treatment should leave "
				 "alone, or a command that should leave the outcome alone");
	plan->negative_metric = *name ? plan_add_metric(plan, name) : plan->outcome;
	moves = plan->negative_metric == plan->outcome;
	for (unsigned int i = 0; i < plan->mediator_count; i++)
		moves |= plan->mediator[i].metric == plan->negative_metric;
	if (moves && !own_arm)
		return error_set(at(c, NEGATIVE, "metric"),
				 "metric: %s is predicted to move; choose one that is not", name);
	if (!isnan(plan->tolerance))
		return 0;
	plan->tolerance = DEFAULT_TOLERANCE;
	for (unsigned int i = 0; i < plan->change.count; i++)
		plan->tolerance = fmin(plan->tolerance, fabs(plan->change.item[i]) / 2);
	return 0;
}

static int read_delays(const struct checking *c)
{
	struct plan *plan = c->plan;
	struct error *error = at(c, "dose", "delays");

	for (unsigned int i = 0; i < plan->delays.count; i++) {
		if (quantity_parse_offset(plan->delays.item[i], &plan->delay_ps[i], error))
			return error_prefix(error, "delays: ");
		if (plan->delay_ps[i] % PS_PER_NS)
			return error_set(error, "delays: give whole nanoseconds");
		if (plan->delays.count < 2 ||
		    (i ? plan->delay_ps[i] <= plan->delay_ps[i - 1] : plan->delay_ps[0] > 0))
			return error_set(error, "delays: start at 0 and rise, as in 0ns, 250ns");
	}
	return 0;
}

/* If every delay lies on the critical path, a time grows in proportion, and a rate inversely. */
static int predict_response(const struct checking *c)
{
	struct plan *plan = c->plan;
	const char *unit = device_metric_unit(plan->metric[plan->outcome].name);
	bool is_rate = (unit && !strcmp(unit, RATE_UNIT)) ||
		       plan->metric[plan->outcome].source == SOURCE_OUTPUT;

	if (!is_rate && plan->outcome != WALL_TIME_METRIC)
		return error_set(at(c, "dose", "adds_to"),
				 "adds_to predicts only a rate or " WALL_TIME "; give predicted");
	for (unsigned int i = 0; i < plan->delays.count; i++) {
		double stretch = 1 + (double)plan->delay_ps[i] / (double)c->draft->adds_to_ps;

		plan->response.item[plan->response.count++] = (is_rate ? 1 / stretch : stretch) - 1;
	}
	return 0;
}

static int finish_dose(const struct checking *c)
{
	const struct plan *plan = c->plan;

	if (!plan->delays.count)
		return 0;
	if (read_delays(c))
		return -1;
	if (!plan->response.count == !c->draft->adds_to_ps)
		return error_set(
			at(c, "dose", "predicted"),
			"[dose] needs either adds_to, as in 1 us, or predicted, as in 0%%, -20%%");
	if (c->draft->adds_to_ps)
		return predict_response(c);
	if (plan->response.count != plan->delays.count || plan->response.item[0] != 0)
		return error_set(at(c, "dose", "predicted"),
				 "predicted: give one change for each delay, starting with 0%%");
	return 0;
}

static int check_command(const struct checking *c, const char *section, const char *key,
			 const char *text, enum arm arm)
{
	unsigned int delays = c->plan->delays.count ?: 1;

	for (unsigned int i = 0; *text && i < plan_level_count(c->plan) * delays; i++) {
		const struct plan_values values = { arm, i / delays, i % delays, 1, "evidence" };
		char **argv = plan_command_expand(c->plan, text, &values, c->error);

		if (!argv)
			return error_prefix(at(c, section, key), "%s: ", key);
		words_free(argv);
	}
	return 0;
}

static bool mentions(const struct plan_arm *arm, const char *placeholder)
{
	return strstr(arm->command, placeholder) || strstr(arm->setup, placeholder);
}

static int check_arm(const struct checking *c, enum arm id)
{
	const struct plan *plan = c->plan;
	const struct plan_arm *arm = plan_arm(plan, id);
	char level[PLAN_ITEM_BYTES + 2];

	if (check_command(c, sections[id], "command", arm->command, id) ||
	    check_command(c, sections[id], "setup", arm->setup, id))
		return -1;
	at(c, sections[id], "command");
	if (plan->writes_evidence != !!strstr(arm->command, EVIDENCE_PLACEHOLDER))
		return error_set(c->error, "command: put %s in every arm's command, or in none",
				 EVIDENCE_PLACEHOLDER);
	if (plan->levels.count && !mentions(arm, TEXT_SET(level, "{%s}", plan->level_name)))
		return error_set(c->error, "command: it would be the same at every level; add %s",
				 level);
	if (id == ARM_DOSE && !mentions(arm, "{delay}") && !mentions(arm, "{delay_ns}"))
		return error_set(c->error, "command: it takes no delay; add {delay} or {delay_ns}");
	if (*arm->setup && !*plan->control.setup)
		return error_set(at(c, sections[id], "setup"),
				 "setup: it would last into the control's runs; give [control] a "
				 "setup that undoes it");
	if (!*arm->setup && *plan->control.setup)
		return error_set(
			c->error,
			"[%s] would inherit the setup of whichever arm ran before it; give it its own",
			sections[id]);
	return 0;
}

static int finish_commands(const struct checking *c)
{
	struct plan *plan = c->plan;

	plan->writes_evidence = strstr(plan->control.command, EVIDENCE_PLACEHOLDER);
	for (enum arm arm = 0; arm < ARM_COUNT; arm++)
		if (sections[arm] && plan_variants(plan, arm) && check_arm(c, arm))
			return -1;
	if ((*plan->device || *plan->probe) && !plan_records_live(plan))
		return error_set(at(c, "experiment", *plan->device ? "device" : "probe"),
				 "this plan takes no counters from a live device; remove the line");
	if ((plan->choice.direction || plan->choice.transfer_bytes) &&
	    !plan_uses(plan, SOURCE_OUTPUT))
		return error_set(at(c, "experiment",
				    plan->choice.direction ? "direction" : "transfer"),
				 "this picks a figure for " WORKLOAD_RATE
				 ", which the plan does not use; remove the line");
	if (plan_run_count(plan) > PLAN_MAX_RUNS)
		return error_set(at(c, "experiment", "blocks"),
				 "the plan makes %zu runs, and %d is the most; use fewer blocks",
				 plan_run_count(plan), PLAN_MAX_RUNS);
	if (check_command(c, "experiment", "probe", plan->probe, ARM_CONTROL))
		return -1;
	return check_command(c, "experiment", "verify", plan->verify, ARM_CONTROL);
}

int plan_draft_finish(struct plan_draft *draft, unsigned int *line, struct error *error)
{
	const struct checking c = { draft, &draft->plan, line, error };

	if (check_complete(&c) || finish_outcome(&c))
		return -1;
	if (!draft->plan.is_plain &&
	    (finish_mediators(&c) || finish_negative(&c) || finish_dose(&c)))
		return -1;
	return finish_commands(&c);
}
