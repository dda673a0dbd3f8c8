// SPDX-License-Identifier: GPL-2.0-or-later
#include "cli/options.h"
#include "cli/predict.h"
#include "predict/report.h"

static int run(const struct command *command, int argc, char **argv)
{
	const char *share = NULL, *speedup = NULL;
	const struct cli_option options[] = {
		{ "share", "PERCENT", "the part of the run time that changes", .text = &share },
		{ "speedup", "N", "how many times as fast that part gets", .text = &speedup },
		{},
	};
	struct arguments arguments = {};
	struct document document = {};
	struct amdahl amdahl;
	struct error error;

	options_parse(command, options, argc, argv, &arguments);
	if (!share || !speedup)
		return options_error(command, "--%s is missing", share ? "speedup" : "share");
	if (amdahl_parse_share(share, &amdahl.share, &error))
		return command_error("--share: %s", error.text);
	if (amdahl_parse_speedup(speedup, &amdahl.speedup, &error))
		return command_error("--speedup: %s", error.text);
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
