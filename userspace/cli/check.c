// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/date.h"
#include "cli/check_measured.h"
#include "cli/check_suite.h"
#include "cli/commands.h"
#include "gate/verdict_formats.h"

struct check {
	struct check_sources sources;
	struct words figures;
	struct measured_sources measured;
	struct reports reports;
	const char *suite, *from, *to, *at;
	bool strict, allow_conditional;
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

static void print_verdict(FILE *out, enum report_format format, bool full, const void *verdict)
{
	static void (*const printers[])(FILE *, const struct verdict *) = {
		[REPORT_HTML] = verdict_print_html,
		[REPORT_MARKDOWN] = verdict_print_markdown,
		[REPORT_JUNIT] = verdict_print_junit,
		[REPORT_JSON] = verdict_print_json,
	};

	if (format == REPORT_TEXT)
		verdict_print_text(out, verdict, full);
	else
		printers[format](out, verdict);
}

static int protect_figures(const struct check *check, struct error *error)
{
	const char *lspci = check->measured.lspci;
	unsigned int dashes =
		!strcmp(check->sources.contract, "-") + (lspci && !strcmp(lspci, "-"));

	for (unsigned int i = 0; i < check->figures.count; i++) {
		dashes += !strcmp(check->figures.word[i], "-");
		if (reports_protect(&check->reports, check->figures.word[i], error))
			return -1;
	}
	if (dashes > 1)
		return error_set(error, "only one file can come from standard input");
	return reports_protect(&check->reports, lspci, error);
}

static int check_one(struct check *check, struct judging judging, enum outcome *outcome,
		     struct error *error)
{
	static struct check_input input;
	static struct verdict verdict;

	if (parse_range(check, &check->sources.range, error) ||
	    check_sources_protect(&check->sources, &check->reports, error) ||
	    protect_figures(check, error) || reports_check(&check->reports, error))
		return -1;
	check->measured.files = &check->figures;
	check->measured.device = check->sources.live.device;
	if (check->figures.count ?
		    check_measured(check->sources.contract, &check->measured, judging, &verdict,
				   error) :
		    check_input_judge(&check->sources, judging, &input, &verdict, error))
		return -1;
	*outcome = verdict.outcome;
	return reports_write(&check->reports, print_verdict, &verdict, error);
}

static int judge(struct check *check)
{
	struct judging judging = { .strict = check->strict, .date = date_of(time(NULL)) };
	enum outcome outcome;
	struct error error;
	int failed;

	if (check->at && date_parse(check->at, &judging.date, &error))
		return command_error("--at: %s", error.text);
	if (check->suite)
		failed = check_suite(check->suite, &check->sources, judging, &check->reports,
				     &outcome, &error);
	else
		failed = check_one(check, judging, &outcome, &error);
	if (failed)
		return command_fail(&error);
	if (outcome == OUTCOME_CONDITIONAL && !check->allow_conditional)
		return EXIT_CONDITIONAL;
	return outcome == OUTCOME_FAIL ? EXIT_FAIL : EXIT_OK;
}

static bool describes_a_point(const struct check *check)
{
	const struct check_sources *sources = &check->sources;

	return sources->contract || sources->command || sources->sweep || sources->live.probe ||
	       sources->live.duration_ps || check->from || check->to;
}

static bool needs_block(const struct check *check)
{
	struct check_sources sources = check->sources;

	sources.live.device = NULL;
	return check->suite || check->from || check->to || sources.evidence || sources.sweep ||
	       sources.baseline || check_sources_are_live(&sources);
}

static int run(const struct command *command, int argc, char **argv)
{
	struct check check = {};
	struct check_sources *sources = &check.sources;
	struct reports *reports = &check.reports;
	const struct cli_option options[] = {
		{ "evidence", "FILE", "judge this recording", .text = &sources->evidence },
		{ "sweep", "FILE", "a load sweep; alone, its last step is the run",
		  .text = &sources->sweep },
		{ "baseline", "FILE", "fail if the rate fell from that of this recording",
		  .text = &sources->baseline },
		{ "suite", "FILE", "judge each point of this file, in place of one contract",
		  .text = &check.suite },
		{ "measured", NULL, "judge these outputs of a benchmark, with no counter block",
		  .rest = &check.figures },
		{ "lspci", "FILE", "with it, the device's path", .text = &check.measured.lspci },
		{ "direction", "WAY", "with it, take the figures for read, write or both",
		  .text = &check.measured.direction },
		{ "transfer", "SIZE", "with it, take the figures at this size",
		  .parse = quantity_parse_size, .number = &check.measured.transfer_bytes },
		LIVE_OPTIONS(sources->live),
		{ "from", "TIME", "judge the run from here, in device time", .text = &check.from },
		{ "to", "TIME", "and up to here", .text = &check.to },
		{ "strict", NULL, "fail a chosen window, or a contract other than the recorded one",
		  .flag = &check.strict },
		{ "at", "DATE", "judge the waivers on this day (today)", .text = &check.at },
		{ "allow-conditional", NULL, "exit with 0 for a CONDITIONAL PASS",
		  .flag = &check.allow_conditional },
		{ "full", NULL, "print every table, and the 24 questions", .flag = &reports->full },
		{ "html", "FILE", "write a self-contained page",
		  .text = &reports->file[REPORT_HTML] },
		{ "markdown", "FILE", "write a report for a pull request",
		  .text = &reports->file[REPORT_MARKDOWN] },
		{ "junit", "FILE", "write test results for CI",
		  .text = &reports->file[REPORT_JUNIT] },
		{},
	};
	struct arguments arguments = { .max_operands = 1, .takes_command = true };

	options_parse(command, options, argc, argv, &arguments);
	sources->contract = arguments.operands.word[0];
	sources->command = arguments.command;
	reports->json = arguments.json;
	if (!check.suite && !sources->contract)
		return options_error(command,
				     "an argument is missing: give a CONTRACT, or --suite FILE");
	if (check.suite && describes_a_point(&check))
		return options_error(
			command,
			"a suite's file gives each point its contract and its run, so --suite takes no CONTRACT, command, --probe, --duration, --sweep, --from or --to");
	if (check.figures.count && needs_block(&check))
		return options_error(
			command,
			"--measured judges a benchmark's figures, so it takes no recording, sweep, baseline, suite, window or command");
	if (!check.figures.count &&
	    (check.measured.lspci || check.measured.direction || check.measured.transfer_bytes))
		return options_error(
			command, "--lspci, --direction and --transfer go with --measured FILE...");
	if (sources->evidence && check_sources_are_live(sources))
		return options_error(command, "--evidence judges a finished recording, so it takes "
					      "no command and no option of record");
	if (!check.suite && !check.figures.count && !sources->evidence && !sources->sweep &&
	    !sources->command && !sources->live.duration_ps)
		return options_error(command,
				     "nothing to judge: give --evidence FILE, or a workload "
				     "after --, or --duration TIME, or --measured FILE...");
	if (sources->live.output && !strcmp(sources->live.output, "-"))
		return options_error(command,
				     "-o needs a file here, since the evidence is read back");
	return judge(&check);
}

const struct command check_command = {
	.name = "check",
	.summary = "Judge a run against a contract: PASS, CONDITIONAL PASS or FAIL, and why",
	.usage = "CONTRACT --evidence FILE [OPTION]...\n"
		 "CONTRACT [--probe CMD] [-o FILE] [OPTION]... -- CMD...\n"
		 "CONTRACT --measured FILE... [--device ADDR] [--lspci FILE] [OPTION]...\n"
		 "--suite FILE [OPTION]...",
	.details = "With --suite, -o, --evidence and --baseline name folders of recordings.\n"
		   "Exit status: 0 PASS, 1 FAIL, 2 could not run, 3 CONDITIONAL PASS.",
	.example = "pcie-gate check contract.ini --evidence run.jsonl --html report.html",
	.run = run,
};
