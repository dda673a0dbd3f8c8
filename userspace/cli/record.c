// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/live.h"
#include "gate/contract_file.h"
#include "print/json.h"

static void print_result(const struct live *live, const char *file, bool json)
{
	const struct recorder_result *result = &live->result;
	bool simulated = live->device.info.flags & PERF_EVIDENCE_FLAG_SIMULATED;
	struct json_object *object;

	if (!json) {
		command_note("recorded %" PRIu64 " snapshots of %s%s in %s", result->snapshots,
			     address_format(live->device.address).text,
			     simulated ? " (simulated)" : "", file);
		return;
	}
	object = json_object_new_object();
	json_add_text(object, "file", file);
	json_add_text(object, "address", address_format(live->device.address).text);
	json_add_bool(object, "simulated", simulated);
	json_add_number(object, "snapshots", (double)result->snapshots);
	json_add_number(object, "dropped_snapshots", (double)result->dropped);
	json_add_number(object, "workload_status", result->status);
	json_add_text(object, "problem", result->problem.text);
	json_print(stdout, object);
}

static int run(const struct command *command, int argc, char **argv)
{
	struct live_options given = {};
	const char *contract_file = NULL;
	const struct cli_option options[] = {
		LIVE_OPTIONS(given),
		{ "contract", "FILE", "check this contract first, and note its hash",
		  .text = &contract_file },
		{},
	};
	struct arguments arguments = { .takes_command = true };
	struct contract contract;
	struct error error;
	struct live live;

	options_parse(command, options, argc, argv, &arguments);
	if (!given.output)
		return options_error(command, "-o FILE is missing");
	if (arguments.json && !strcmp(given.output, "-"))
		return options_error(command, "--json and -o - would share standard output");
	if ((contract_file && contract_file_read(contract_file, &contract, &error)) ||
	    live_open(&given, arguments.command, &live, &error))
		return command_fail(&error);
	live.job.contract_sha256 = contract_file ? contract.sha256 : NULL;
	live.writer = evidence_writer_create(given.output, &error);
	if (live_close(&live, live.writer ? live_record(&live, &error) : -1, &error))
		return command_fail(&error);
	print_result(&live, given.output, arguments.json);
	if (*live.result.problem.text)
		return command_fail(&live.result.problem);
	return EXIT_OK;
}

const struct command record_command = {
	.name = "record",
	.summary = "Record a device's counters under a workload, as evidence",
	.usage = "-o FILE [--contract FILE] [--probe CMD] [--duration TIME] [-- CMD...]",
	.details =
		"The run ends with CMD or the duration, whichever comes first; with neither, at\n"
		"Ctrl-C. The probe gives the unloaded round trip, which sizing the tags needs.",
	.example = "pcie-gate record -o run.jsonl --probe './dma-test --depth 1' -- ./dma-test",
	.run = run,
};
