// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>

#include "cli/commands.h"
#include "cli/options.h"
#include "cli/predict.h"

static int run(const struct command *command, int argc, char **argv)
{
	static const struct command *const models[] = {
		&predict_link_command,
		&predict_roofline_command,
		&predict_amdahl_command,
	};
	const struct cli_option no_options[] = { {} };
	struct arguments arguments = {};

	for (size_t i = 0; argc > 1 && i < ARRAY_SIZE(models); i++)
		if (!strcmp(argv[1], models[i]->name + strlen("predict ")))
			return models[i]->run(models[i], argc - 1, argv + 1);
	if (argc == 2 && *argv[1] == '-')
		options_parse(command, no_options, argc, argv, &arguments);
	return options_error(command, "name a model first: link, roofline or amdahl");
}

const struct command predict_command = {
	.name = "predict",
	.summary = "Work out the ceiling that a change would give",
	.usage = "link --evidence FILE [--set TERM=VALUE]...\n"
		 "roofline --intensity N (--bandwidth RATE | --evidence FILE) --peak FLOPS\n"
		 "amdahl --share PERCENT --speedup N",
	.details = "Each model has its own --help.",
	.example = "pcie-gate predict link --evidence run.jsonl --set tags=128",
	.run = run,
};
