// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <string.h>

#include "experiment/plan_command.h"
#include "os/clock.h"
#include "os/command_line.h"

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
