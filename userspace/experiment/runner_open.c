// SPDX-License-Identifier: GPL-2.0-or-later
/* What can be known to fail is refused before the first run. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "experiment/perf_command.h"
#include "experiment/plan_command.h"
#include "experiment/runner.h"
#include "os/process.h"
#include "os/words.h"

/* A program named by its path may yet be @built by a setup. */
static int check_command(const struct plan *plan, const char *text, bool built,
			 const struct plan_values *values, struct error *error)
{
	char **argv;
	int failed;

	if (!*text)
		return 0;
	argv = plan_command_expand(plan, text, values, error);
	if (!argv)
		return -1;
	failed = built && strchr(*argv, '/') ? 0 : process_check_program(*argv, error);
	words_free(argv);
	return failed;
}

static int check_commands(const struct runner *runner, unsigned int level, struct error *error)
{
	struct plan_values values = { .level = level, .evidence = runner->folder };
	const struct plan *plan = runner->plan;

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

int runner_open(const struct plan *plan, const char *folder, struct runner *runner,
		struct error *error)
{
	*runner = (struct runner){ .plan = plan };
	if (*folder != '/' && !getcwd(runner->folder, sizeof(runner->folder)))
		return error_set(error, "cannot find the current folder: %s", strerror(errno));
	TEXT_ADD(runner->folder, "%s%s", *folder == '/' ? "" : "/", folder);
	for (unsigned int level = 0; level < plan_level_count(plan); level++)
		if (check_commands(runner, level, error))
			return -1;
	if (plan_uses(plan, SOURCE_PERF) && perf_command_check(plan, error))
		return -1;
	if (plan_records_live(plan) &&
	    device_open_named(*plan->device ? plan->device : NULL, &runner->device, error))
		return error_prefix(error, "no command writes %s, so counters come from a device: ",
				    EVIDENCE_PLACEHOLDER);
	return 0;
}

void runner_close(struct runner *runner)
{
	if (plan_records_live(runner->plan))
		device_close(&runner->device);
}
