// SPDX-License-Identifier: GPL-2.0-or-later
#include <limits.h>
#include <string.h>

#include "experiment/programs.h"
#include "os/command_line.h"
#include "os/process.h"

char **programs_expand(const struct plan *plan, const char *text, const struct plan_values *values,
		       struct error *error)
{
	char **argv = plan_command_expand(plan, text, values, error), **inner;
	const struct binding none = {};

	if (!argv || argv[1] || !strchr("\"'", *text) || !process_check_program(*argv, error))
		return argv;
	inner = command_line_expand(text, &none, error);
	words_free(argv);
	argv = inner ? plan_command_expand(plan, *inner, values, error) : NULL;
	words_free(inner);
	return argv;
}

static int check_program(char *const *argv, struct error *error)
{
	char joined[PATH_MAX];
	struct error ignored;

	if (!process_check_program(*argv, error))
		return 0;
	TEXT_SET(joined, "%s", *argv);
	while (*++argv)
		if (!process_check_program(TEXT_ADD(joined, " %s", *argv), &ignored))
			return error_set(
				error,
				"the name of the program \"%.300s\" holds a space; put it in quotes",
				joined);
	return -1;
}

/* A program named by its path may yet be @built by a setup. */
static int check_command(const struct plan *plan, const char *text, bool built,
			 const struct plan_values *values, struct error *error)
{
	char **argv;
	int failed;

	if (!*text)
		return 0;
	argv = programs_expand(plan, text, values, error);
	if (!argv)
		return -1;
	failed = built && strchr(*argv, '/') ? 0 : check_program(argv, error);
	words_free(argv);
	return failed;
}

static int check_commands(const struct plan *plan, struct plan_values values, struct error *error)
{
	for (values.arm = 0; values.arm < ARM_COUNT; values.arm++) {
		const struct plan_arm *arm = plan_arm(plan, values.arm);

		if (plan_variants(plan, values.arm) &&
		    (check_command(plan, arm->setup, false, &values, error) ||
		     check_command(plan, arm->command, *arm->setup, &values, error) ||
		     check_command(plan, plan->verify, *arm->setup, &values, error) ||
		     check_command(plan, plan->probe, *arm->setup, &values, error)))
			return error_prefix(error, "in the %s arm: ", arm_name(values.arm));
	}
	return 0;
}

int programs_check(const struct plan *plan, const char *evidence, struct error *error)
{
	struct plan_values values = { .evidence = evidence };

	for (; values.level < plan_level_count(plan); values.level++)
		if (check_commands(plan, values, error))
			return -1;
	return 0;
}
