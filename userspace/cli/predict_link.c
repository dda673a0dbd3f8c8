// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>

#include "cli/options.h"
#include "cli/predict.h"
#include "evidence/reader.h"
#include "predict/report.h"

static int print_prediction(const struct base_run *base, const struct change *change, bool json)
{
	struct document document = {};
	struct prediction prediction;
	struct error error;

	if (predict_link(base, change, &prediction, &error))
		return command_fail(&error);
	if (json) {
		json_print(stdout, prediction_json(base, &prediction));
		return EXIT_OK;
	}
	prediction_describe(&document, base, &prediction);
	return command_print(&document);
}

static int print_ranking(const struct base_run *base, bool json)
{
	struct prediction ranked[PREDICT_MAX_RANKED];
	unsigned int count = predict_link_rank(base, ranked);
	struct document document = {};

	if (json) {
		json_print(stdout, ranking_json(base, ranked, count));
		return EXIT_OK;
	}
	ranking_describe(&document, base, ranked, count);
	return command_print(&document);
}

static int predict_from(const char *file, const struct change *change, bool json)
{
	struct base_run base;
	struct error error;
	struct recording *recording = evidence_read_file(file, &error);
	int status;

	if (!recording)
		return command_fail(&error);
	if (base_run_take(recording, &base, &error))
		status = command_error("%s: %s", file, error.text);
	else if (change->set)
		status = print_prediction(&base, change, json);
	else
		status = print_ranking(&base, json);
	free(recording);
	return status;
}

static int run(const struct command *command, int argc, char **argv)
{
	const char *evidence = NULL;
	struct words sets = {};
	const struct cli_option options[] = {
		{ "evidence", "FILE", "a steady run, with its probe", .text = &evidence,
		  .required = true },
		{ "set", "TERM=VALUE", "a change; with none, rank the changes", .list = &sets },
		{},
	};
	struct arguments arguments = {};
	struct change change = {};
	struct error error;

	options_parse(command, options, argc, argv, &arguments);
	for (unsigned int i = 0; i < sets.count; i++)
		if (change_parse(&change, sets.word[i], &error))
			return command_error("--set: %s", error.text);
	return predict_from(evidence, &change, arguments.json);
}

const struct command predict_link_command = {
	.name = "predict link",
	.summary = "Work out a run's rate after a change, and the limit that takes over",
	.usage = "--evidence FILE [--set TERM=VALUE]...",
	.details =
		"Terms:\n"
		"  tags=128             the size of the tag pool\n"
		"  tag_limit=256        the enabled tag space: 32, 256 or 768\n"
		"  request_size=512B    the mean size of a request\n"
		"  round_trip=800ns     the unloaded round trip\n"
		"  link=gen5x16         the tightest link\n"
		"  nph=64 ph=64 pd=512  advertised credits\n"
		"  credit_return=200ns  the time that credits take to return\n"
		"  engine=200%          the engine's own queue and issue rate, against the run's\n"
		"  descriptors=25%      descriptor and status traffic, against the run's",
	.example = "pcie-gate predict link --evidence run.jsonl --set tags=128",
	.run = run,
};
