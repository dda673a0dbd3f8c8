// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <string.h>

#include "experiment/plan.h"
#include "metrics/device_metrics.h"
#include "os/clock.h"
#include "os/command_line.h"

const char *arm_name(enum arm arm)
{
	static const char *const names[ARM_COUNT] = { "control", "treatment", "aa",
						      "bare",	 "negative",  "dose" };

	return names[arm];
}

const char *plan_own_metric(size_t index)
{
	static const char *const names[] = { WALL_TIME, WORKLOAD_RATE };

	if (index < ARRAY_SIZE(names))
		return names[index];
	return device_metric_name(index - ARRAY_SIZE(names));
}

/* Our own metrics are known in any case. Other names go to perf as they were typed. */
static const char *proper_name(const char *typed)
{
	for (size_t i = 0; plan_own_metric(i); i++)
		if (!strcasecmp(plan_own_metric(i), typed))
			return plan_own_metric(i);
	return typed;
}

static enum metric_source source_of(const char *name)
{
	if (!strcmp(name, WALL_TIME))
		return SOURCE_CLOCK;
	if (!strcmp(name, WORKLOAD_RATE))
		return SOURCE_OUTPUT;
	return device_metric_unit(name) ? SOURCE_COUNTERS : SOURCE_PERF;
}

unsigned int plan_add_metric(struct plan *plan, const char *typed)
{
	struct plan_metric *metric = &plan->metric[plan->metric_count];
	const char *name = proper_name(typed);

	for (unsigned int i = 0; i < plan->metric_count; i++)
		if (!strcmp(plan->metric[i].name, name))
			return i;
	TEXT_SET(metric->name, "%s", name);
	metric->source = source_of(name);
	return plan->metric_count++;
}

bool plan_uses(const struct plan *plan, enum metric_source source)
{
	for (unsigned int i = 0; i < plan->metric_count; i++)
		if (plan->metric[i].source == source)
			return true;
	return false;
}

bool plan_records_live(const struct plan *plan)
{
	return plan_uses(plan, SOURCE_COUNTERS) && !plan->writes_evidence;
}

const struct plan_arm *plan_arm(const struct plan *plan, enum arm arm)
{
	switch (arm) {
	case ARM_TREATMENT:
		return &plan->treatment;
	case ARM_NEGATIVE:
		return &plan->negative;
	case ARM_DOSE:
		return &plan->dose;
	default:
		return &plan->control;
	}
}

unsigned int plan_variants(const struct plan *plan, enum arm arm)
{
	if (arm == ARM_DOSE)
		return plan->delays.count;
	if (arm == ARM_BARE)
		return plan_uses(plan, SOURCE_PERF) || plan_records_live(plan);
	return *plan_arm(plan, arm)->command != '\0';
}

unsigned int plan_level_count(const struct plan *plan)
{
	return plan->levels.count ?: 1;
}

size_t plan_runs_per_block(const struct plan *plan)
{
	size_t variants = 0;

	for (enum arm arm = 0; arm < ARM_COUNT; arm++)
		variants += plan_variants(plan, arm);
	return variants * plan->repeats;
}

size_t plan_run_count(const struct plan *plan)
{
	return plan->blocks * plan_level_count(plan) * plan_runs_per_block(plan);
}

bool plan_command_reserves(const char *name)
{
	static const char *const names[] = { "arm", "seed", "evidence", "delay", "delay_ns" };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (!strcmp(name, names[i]))
			return true;
	return false;
}

char **plan_command_expand(const struct plan *plan, const char *text,
			   const struct plan_values *values, struct error *error)
{
	char seed[24], delay_ns[24], level[PLAN_ITEM_BYTES + 2];
	struct binding bindings[7] = {}, *next = bindings;

	*next++ = (struct binding){ "{arm}", arm_name(values->arm) };
	*next++ = (struct binding){ "{seed}", TEXT_SET(seed, "%" PRIu32, values->seed) };
	*next++ = (struct binding){ EVIDENCE_PLACEHOLDER, values->evidence };
	if (plan->levels.count)
		*next++ = (struct binding){ TEXT_SET(level, "{%s}", plan->level_name),
					    plan->levels.item[values->level] };
	if (values->arm == ARM_DOSE) {
		TEXT_SET(delay_ns, "%" PRIu64, plan->delay_ps[values->delay] / PS_PER_NS);
		*next++ = (struct binding){ "{delay}", plan->delays.item[values->delay] };
		*next = (struct binding){ "{delay_ns}", delay_ns };
	}
	return command_line_expand(text, bindings, error);
}
