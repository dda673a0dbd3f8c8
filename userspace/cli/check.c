// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/date.h"
#include "cli/check_input.h"
#include "cli/commands.h"
#include "gate/verdict_formats.h"
#include "os/output_file.h"

enum {
	HTML,
	MARKDOWN,
	JUNIT,
	FORMAT_COUNT
};

struct check {
	struct check_sources sources;
	const char *from, *to, *at;
	const char *report[FORMAT_COUNT];
	bool full, strict, allow_conditional, json;
};

static int parse_range(const struct check *check, struct time_range *range, struct error *error)
{
	uint64_t from = 0, to = 0;

	if (option_value("from", check->from, quantity_parse_offset, &from, error) ||
	    option_value("to", check->to, quantity_parse_time, &to, error))
		return -1;
	if (check->to && to <= from)
		return error_set(error, "--to %.40s is not after --from %.40s", check->to,
				 check->from);
	*range = (struct time_range){ check->from || check->to, (double)from / PS_PER_SECOND,
				      check->to ? (double)to / PS_PER_SECOND : INFINITY };
	return 0;
}

static unsigned int count_dashes(const char *const *files, size_t count)
{
	unsigned int dashes = 0;

	for (size_t i = 0; i < count; i++)
		dashes += files[i] && !strcmp(files[i], "-");
	return dashes;
}

/* Before anything runs, so that no run is wasted and no input is lost. */
static int check_files(const struct check *check, struct error *error)
{
	const struct check_sources *sources = &check->sources;
	const char *const files[] = { check->report[HTML],  check->report[MARKDOWN],
				      check->report[JUNIT], sources->live.output,
				      sources->contract,    sources->evidence,
				      sources->sweep };

	if (count_dashes(files + FORMAT_COUNT + 1, 3) > 1)
		return error_set(error, "only one file can come from standard input");
	if (count_dashes(files, FORMAT_COUNT) + check->json > 1)
		return error_set(error, "only one report can go to standard output");
	for (size_t i = 0; i < FORMAT_COUNT; i++) {
		if (!files[i] || !strcmp(files[i], "-"))
			continue;
		for (size_t j = i + 1; j < ARRAY_SIZE(files); j++)
			if (files[j] && output_file_is_same(files[i], files[j]))
				return error_set(error, "%.500s is named twice; give the report %s",
						 files[i], "a file of its own");
		if (output_file_check(files[i], error))
			return -1;
	}
	return 0;
}

static int write_reports(const struct check *check, const struct verdict *verdict,
			 struct error *error)
{
	static void (*const printers[FORMAT_COUNT])(FILE *, const struct verdict *) = {
		verdict_print_html, verdict_print_markdown, verdict_print_junit
	};
	struct output_file file;

	if (check->json)
		verdict_print_json(stdout, verdict);
	else if (!count_dashes(check->report, FORMAT_COUNT))
		verdict_print_text(stdout, verdict, check->full);
	for (size_t i = 0; i < FORMAT_COUNT; i++) {
		if (!check->report[i])
			continue;
		if (output_file_open(check->report[i], &file, error))
			return -1;
		printers[i](file.out, verdict);
		if (output_file_close(&file, error))
			return -1;
	}
	return 0;
}

static int judge(struct check *check)
{
	static struct check_input input;
	static struct verdict verdict;
	struct judging judging = { .strict = check->strict, .date = date_of(time(NULL)) };
	struct error error;

	if (check->at && date_parse(check->at, &judging.date, &error))
		return command_error("--at: %s", error.text);
	if (parse_range(check, &check->sources.range, &error) || check_files(check, &error) ||
	    check_input_load(&check->sources, &input, &error))
		return command_fail(&error);
	if (check->sources.sweep)
		judging.sweep = &input.sweep;
	judging.is_sweep_step = !check_sources_have_run(&check->sources);
	verdict_reach(&input.contract, input.recording, judging, &verdict);
	if (write_reports(check, &verdict, &error))
		return command_fail(&error);
	if (verdict.outcome == OUTCOME_CONDITIONAL && !check->allow_conditional)
		return EXIT_CONDITIONAL;
	return verdict.outcome == OUTCOME_FAIL ? EXIT_FAIL : EXIT_OK;
}

static int run(const struct command *command, int argc, char **argv)
{
	struct check check = {};
	struct check_sources *sources = &check.sources;
	const struct cli_option options[] = {
		{ "evidence", "FILE", "judge this recording", .text = &sources->evidence },
		{ "sweep", "FILE", "a load sweep; alone, its last step is the run",
		  .text = &sources->sweep },
		LIVE_OPTIONS(sources->live),
		{ "from", "TIME", "judge the run from here, in device time", .text = &check.from },
		{ "to", "TIME", "and up to here", .text = &check.to },
		{ "strict", NULL, "fail a chosen window, or a contract other than the recorded one",
		  .flag = &check.strict },
		{ "at", "DATE", "judge the waivers on this day (today)", .text = &check.at },
		{ "allow-conditional", NULL, "exit with 0 for a CONDITIONAL PASS",
		  .flag = &check.allow_conditional },
		{ "full", NULL, "print every table, and the 24 questions", .flag = &check.full },
		{ "html", "FILE", "write a self-contained page", .text = &check.report[HTML] },
		{ "markdown", "FILE", "write a report for a pull request",
		  .text = &check.report[MARKDOWN] },
		{ "junit", "FILE", "write test results for CI", .text = &check.report[JUNIT] },
		{},
	};
	struct arguments arguments = { .min_operands = 1,
				       .max_operands = 1,
				       .takes_command = true };

	options_parse(command, options, argc, argv, &arguments);
	sources->contract = arguments.operands.word[0];
	sources->command = arguments.command;
	check.json = arguments.json;
	if (sources->evidence && check_sources_are_live(sources))
		return options_error(command, "--evidence judges a finished recording, so it takes "
					      "no command and no option of record");
	if (!sources->evidence && !sources->sweep && !sources->command &&
	    !sources->live.duration_ps)
		return options_error(command,
				     "nothing to judge: give --evidence FILE, or a workload "
				     "after --, or --duration TIME");
	if (sources->live.output && !strcmp(sources->live.output, "-"))
		return options_error(command,
				     "-o needs a file here, since the evidence is read back");
	return judge(&check);
}

const struct command check_command = {
	.name = "check",
	.summary = "Judge a run against a contract: PASS, CONDITIONAL PASS or FAIL, and why",
	.usage = "CONTRACT --evidence FILE [OPTION]...\n"
		 "CONTRACT [--probe CMD] [-o FILE] [OPTION]... -- CMD...",
	.details = "Exit status: 0 PASS, 1 FAIL, 2 could not run, 3 CONDITIONAL PASS.",
	.example = "pcie-gate check contract.ini --evidence run.jsonl --html report.html",
	.run = run,
};
