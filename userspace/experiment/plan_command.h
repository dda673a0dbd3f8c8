/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The commands of a plan, with the values of one run in place of their placeholders. */
#ifndef EXPERIMENT_PLAN_COMMAND_H
#define EXPERIMENT_PLAN_COMMAND_H

#include "experiment/plan.h"

#define EVIDENCE_PLACEHOLDER "{evidence}"

struct plan_values {
	enum arm arm;
	unsigned int level, delay;
	uint32_t seed;
	const char *evidence;
};

/* Whether a level called @name would hide another placeholder. */
bool plan_command_reserves(const char *name);
/* The arguments for @text, or NULL with an error. Release them with words_free(). */
char **plan_command_expand(const struct plan *plan, const char *text,
			   const struct plan_values *values, struct error *error);

#endif /* EXPERIMENT_PLAN_COMMAND_H */
