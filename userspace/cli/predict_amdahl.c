// SPDX-License-Identifier: GPL-2.0-or-later
#include "cli/options.h"
#include "cli/predict.h"
#include "predict/report.h"

static int run(const struct command *command, int argc, char **argv)
{
	struct amdahl amdahl;
	const struct cli_option options[] = {
		{ "share", "PERCENT", "the part of the run time that changes",
		  .parse_real = amdahl_parse_share, .real = &amdahl.share, .required = true },
		{ "speedup", "N", "how many times as fast that part gets",
		  .parse_real = amdahl_parse_speedup, .real = &amdahl.speedup, .required = true },
		{},
	};
	struct arguments arguments = {};
	struct document document = {};

	options_parse(command, options, argc, argv, &arguments);
	if (arguments.json) {
		json_print(stdout, amdahl_json(&amdahl));
		return EXIT_OK;
	}
	amdahl_describe(&document, &amdahl);
	return command_print(&document);
}

const struct command predict_amdahl_command = {
	.name = "predict amdahl",
	.summary = "Work out the overall gain from speeding up a share of the run time",
	.usage = "--share PERCENT --speedup N",
	.example = "pcie-gate predict amdahl --share 23.52% --speedup 2",
	.run = run,
};
