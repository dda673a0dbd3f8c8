// SPDX-License-Identifier: GPL-2.0-or-later
/* A plan, and the expansion of its commands. None is run. */
#include "experiment/plan_file.h"
#include "fuzz/fuzz.h"
#include "os/words.h"

static void expand(const struct plan *plan, enum arm arm)
{
	const struct plan_values values = { arm, plan_level_count(plan) - 1,
					    plan_variants(plan, arm) - 1, 1, "run.jsonl" };
	struct error error = {};
	char **argv = plan_command_expand(plan, plan_arm(plan, arm)->command, &values, &error);

	if (fuzz_accepted(!argv, &error)) {
		assert(argv[0]);
		words_free(argv);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct plan plan;
	struct error error = {};

	if (!fuzz_accepted(plan_file_read(fuzz_file(data, size), &plan, &error), &error))
		return 0;
	assert(plan_run_count(&plan) && plan_run_count(&plan) <= PLAN_MAX_RUNS);
	for (enum arm arm = 0; arm < ARM_COUNT; arm++)
		if (plan_variants(&plan, arm))
			expand(&plan, arm);
	return 0;
}
