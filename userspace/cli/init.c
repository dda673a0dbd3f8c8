// SPDX-License-Identifier: GPL-2.0-or-later
#include "commands.h"
#include "options.h"
#include "report/json.h"

static const char contract[] =
	"; A contract for pcie-gate: what the engine must carry, and what it was sized with.\n"
	"; Every value below is an example. Put in your own before you measure.\n"
	"\n"
	"[target]\n"
	"name = host-to-card DMA\n"
	"rate = 16 GB/s\n"
	"; payload, or useful to leave out descriptor and status bytes\n"
	"basis = payload\n"
	"\n"
	"[workload]\n"
	"; Shares by count, such as 64 B: 20%, 256 B: 80%\n"
	"transfer_sizes = 256 B: 100%\n"
	"; The share of bytes that the device reads; it writes the rest\n"
	"read_share = 100%\n"
	"; The most transfers queued at once\n"
	"concurrency = 512\n"
	"\n"
	"[design]\n"
	"; Of one read with nothing else in flight\n"
	"round_trip = 1 us\n"
	"; Bytes a request\n"
	"payload = 256 B\n"
	"tags = 64\n"
	"link = gen4 x16\n"
	"; mrrs, or mps if the engine also caps its reads at the Max Payload Size\n"
	"request_limit = mrrs\n"
	"; Needed where there are writes\n"
	";credit_return = 400 ns\n"
	"\n"
	"[instrument]\n"
	"; Say where the wiring of the taps was checked. Nothing passes until you do.\n"
	";taps_verified_by =\n"
	"\n"
	"; A waiver accepts one limit or finding, until it expires or the rate falls under its floor.\n"
	";[waiver no_margin]\n"
	";traded =\n"
	";owner =\n"
	";expires = YYYY-MM-DD\n"
	";floor = 16 GB/s\n";

static int run(const struct command *command, int argc, char **argv)
{
	const struct cli_option options[] = { {} };
	struct arguments arguments = {};
	struct json_object *result;

	options_parse(command, options, argc, argv, &arguments);
	if (!arguments.json) {
		fputs(contract, stdout);
		return EXIT_OK;
	}
	result = json_object_new_object();
	json_object_object_add(result, "contract", json_object_new_string(contract));
	json_print(stdout, result);
	return EXIT_OK;
}

const struct command init_command = {
	.name = "init",
	.summary = "Print a commented contract to start from",
	.usage = "[OPTION]...",
	.example = "pcie-gate init >contract.ini",
	.run = run,
};
