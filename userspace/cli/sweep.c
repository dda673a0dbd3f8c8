// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/live.h"
#include "gate/sweep.h"
#include "os/words.h"
#include "print/json.h"

#define PLACEHOLDER "{load}"
#define MAX_LOAD_BYTES 127

struct loads {
	unsigned int count;
	const char *item[SWEEP_MAX_STEPS];
};

/* Loads are the user's words, so only numbers in one unit can be seen to fall. */
static bool falls(const char *from, const char *to)
{
	char *from_unit, *to_unit;
	double before = strtod(from, &from_unit), after = strtod(to, &to_unit);

	return from_unit != from && to_unit != to && !strcmp(from_unit, to_unit) && after < before;
}

static int parse_loads(char *list, struct loads *loads, struct error *error)
{
	for (const char *item; (item = words_next_item(&list));) {
		if (!*item || strlen(item) > MAX_LOAD_BYTES)
			return error_set(error, "--loads: each takes 1 to %d bytes, as in 1,4,16",
					 MAX_LOAD_BYTES);
		if (loads->count == SWEEP_MAX_STEPS)
			return error_set(error, "--loads: give at most %d", SWEEP_MAX_STEPS);
		if (loads->count && falls(loads->item[loads->count - 1], item))
			return error_set(error,
					 "--loads: %s comes after %s; list them as they rise", item,
					 loads->item[loads->count - 1]);
		loads->item[loads->count++] = item;
	}
	if (loads->count < 2)
		return error_set(error, "--loads: give two or more, with commas, as in 1,4,16");
	return 0;
}

static int record_steps(struct live *live, const struct loads *loads, char *const *command,
			struct error *error)
{
	for (unsigned int i = 0; i < loads->count; i++) {
		const struct binding bindings[] = { { PLACEHOLDER, loads->item[i] }, {} };
		char **step = words_bind(command, bindings);
		char load[2 * MAX_LOAD_BYTES + 1];
		int failed;

		command_note("step %u of %u: load %s", i + 1, loads->count, loads->item[i]);
		live->job.command = step;
		live->job.load = text_set_printable(load, sizeof(load), loads->item[i]);
		failed = live_record(live, error);
		words_free(step);
		/* The first step's probe serves them all. */
		live->job = (struct recorder_job){ live->job.period_ns,
						   .duration_ns = live->job.duration_ns,
						   .progress = live->job.progress };
		if (failed)
			return -1;
		if (*live->result.problem.text)
			return error_set(error, "at load %s, %.600s", load,
					 live->result.problem.text);
	}
	return 0;
}

static int print_result(const struct loads *loads, const char *file, bool json)
{
	struct json_object *object, *array;

	if (!json) {
		command_note(
			"recorded %u loads; judge them with `pcie-gate check CONTRACT --sweep %s`",
			loads->count, file);
		return EXIT_OK;
	}
	object = json_object_new_object();
	json_add_text(object, "file", file);
	array = json_add_array(object, "loads");
	for (unsigned int i = 0; i < loads->count; i++)
		json_add_text(array, NULL, loads->item[i]);
	json_print(stdout, object);
	return EXIT_OK;
}

static int sweep(const struct live_options *given, char *list, const struct arguments *arguments)
{
	bool program_varies = strstr(arguments->command[0], PLACEHOLDER);
	struct loads loads = {};
	struct error error;
	struct live live;

	if (parse_loads(list, &loads, &error))
		return command_fail(&error);
	if (live_open(given,
		      program_varies && !strchr(arguments->command[0], ' ') ? NULL :
									      arguments->command,
		      &live, &error))
		return command_fail(&error);
	live.writer = evidence_writer_create(given->output, &error);
	if (live_close(&live,
		       live.writer ? record_steps(&live, &loads, arguments->command, &error) : -1,
		       &error))
		return command_fail(&error);
	return print_result(&loads, given->output, arguments->json);
}

static int run(const struct command *command, int argc, char **argv)
{
	struct live_options given = {};
	const char *loads = NULL;
	const struct cli_option options[] = {
		{ "loads", "LIST", "rising loads, with commas between them", .text = &loads },
		LIVE_OPTIONS(given),
		{},
	};
	struct arguments arguments = { .takes_command = true };

	options_parse(command, options, argc, argv, &arguments);
	if (!loads || !given.output)
		return options_error(command, "%s is missing", loads ? "-o FILE" : "--loads LIST");
	if (!arguments.command || !words_mention(arguments.command, PLACEHOLDER))
		return options_error(command, "after --, give a command that holds " PLACEHOLDER);
	if (arguments.json && !strcmp(given.output, "-"))
		return options_error(command, "--json and -o - would share standard output");
	return sweep(&given, strdupa(loads), &arguments);
}

const struct command sweep_command = {
	.name = "sweep",
	.summary = "Record a workload at rising loads",
	.usage = "--loads LIST -o FILE [--probe CMD] -- CMD {load}...",
	.details =
		"Each load takes the place of {load}, within one argument. `pcie-gate check --sweep`\n"
		"then says what saturates first, and whether gradually or abruptly.",
	.example =
		"pcie-gate sweep --loads 4,16,64,256 -o sweep.jsonl -- ./dma-test --depth {load}",
	.run = run,
};
