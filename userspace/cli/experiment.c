// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/options.h"
#include "compare/change.h"
#include "experiment/conclusion_report.h"
#include "experiment/perf_check.h"
#include "experiment/plan_file.h"
#include "experiment/results_file.h"
#include "os/clock.h"

#define SLOT_TEXT_BYTES (3 * PLAN_ITEM_BYTES)
#define PLAIN_FOLDER "ab-%.8s-%u.results"
#define PLAIN_PLAN_BYTES (6 * PLAN_TEXT_BYTES)

struct experiment_request {
	const char *folder;
	const char *treatment, *metric, *direction, *transfer; /* of an A/B on the command line */
	char plan_text[PLAIN_PLAN_BYTES]; /* made from those */
	bool check, report, template, json;
};

static int make_run(const struct runner *runner, struct results *results, struct slot slot,
		    bool is_warmup, struct error *error)
{
	const struct experiment *experiment = results->experiment;
	size_t number = is_warmup ? 0 : experiment->done + 1;
	char what[SLOT_TEXT_BYTES], run[64] = "warm-up";
	struct run_report report;

	if (is_warmup)
		slot.block = 0;
	else
		TEXT_SET(run, "run %zu of %zu", number, experiment->planned);
	slot_describe(runner->plan, &slot, what, sizeof(what));
	command_progress("%s (%s)", run, what);
	if (!runner_run(runner, &slot, number, &report))
		return error_set(
			error,
			"interrupted, with %zu of %zu runs saved; give the same command again to resume",
			experiment->done, experiment->planned);
	if (report.trial.failed)
		command_note("%s (%s) failed: %s", run, what, report.trial.problem.text);
	return results_add(results, &report, error);
}

/* Each start is cold, so each warms up with the runs of the first block. */
static int make_runs(const struct runner *runner, struct results *results, struct error *error)
{
	const struct experiment *experiment = results->experiment;
	size_t block = experiment->planned / runner->plan->blocks;

	if (experiment->done)
		command_note("resuming after run %zu of %zu", experiment->done,
			     experiment->planned);
	for (size_t i = 0; i < runner->plan->warmup * block; i++)
		if (make_run(runner, results, experiment->slots[i % block], true, error))
			return -1;
	while (experiment->done < experiment->planned)
		if (make_run(runner, results, experiment->slots[experiment->done], false, error))
			return -1;
	return 0;
}

static int conduct(const struct plan *plan, const char *plan_text, struct results *results,
		   struct error *error)
{
	uint64_t seed = plan->seed ?: (clock_now_ns() + getpid()) % PLAN_MAX_SEED + 1;
	struct runner runner;
	bool failed;

	if (!results->experiment)
		results->experiment = experiment_new(plan, seed);
	if (results->experiment->done == results->experiment->planned) {
		command_note(
			"%s holds all the runs already; for new ones, give a new folder with -o",
			results->folder);
		return 0;
	}
	if (runner_open(plan, results->folder, &runner, error))
		return -1;
	failed = results_begin(results, error) ||
		 (*plan_text && results_keep_plan(results, plan_text, error)) ||
		 make_runs(&runner, results, error);
	command_progress_end();
	runner_close(&runner);
	return failed ? -1 : 0;
}

static int print_conclusion(const struct results *results, bool json, struct error *error)
{
	static struct conclusion conclusion;

	if (!results->experiment)
		return error_set(error, "%s holds no results; leave out --report to make them",
				 results->folder);
	conclusion_draw(results->experiment, &conclusion);
	if (json)
		json_print(stdout,
			   conclusion_to_json(results->experiment, &conclusion, results->folder));
	else
		conclusion_print(stdout, results->experiment, &conclusion, results->folder);
	return 0;
}

static int experiment(const struct plan *plan, const struct experiment_request *request)
{
	struct results results;
	struct error error;
	bool failed = results_open(request->folder, plan, !request->report, &results, &error) ||
		      (!request->report && conduct(plan, request->plan_text, &results, &error)) ||
		      print_conclusion(&results, request->json, &error);

	results_close(&results);
	if (failed)
		return command_fail(&error);
	return EXIT_OK;
}

static int print_check(const struct plan *plan, const struct notes *warnings, bool json)
{
	static const char *const sources[] = { "clock", "counters", "perf", "output" };
	struct json_object *result = json_object_new_object(), *metrics;
	struct document document = {};

	json_add_known(result, "planned_runs", plan_run_count(plan));
	metrics = json_add_array(result, "metrics");
	document_field(&document, "Runs", "%zu, after the warm-up", plan_run_count(plan));
	document_table(&document, "metric|from");
	for (unsigned int i = 0; i < plan->metric_count; i++) {
		struct json_object *entry = json_add_object(metrics, NULL);

		json_add_text(entry, "name", plan->metric[i].name);
		json_add_text(entry, "source", sources[plan->metric[i].source]);
		document_cell(&document, "%s", plan->metric[i].name);
		document_cell(&document, "%s", sources[plan->metric[i].source]);
	}
	notes_add_json(result, "warnings", warnings);
	for (unsigned int i = 0; i < warnings->count; i++)
		document_field(&document, "Warning", "%s", warnings->text[i]);
	if (json) {
		document_release(&document);
		json_print(stdout, result);
		return EXIT_OK;
	}
	json_object_put(result);
	return command_print(&document);
}

static int check(const struct plan *plan, const char *file, bool json)
{
	struct notes warnings = {};
	struct error error;

	if (!perf_check_names(plan, &warnings, &error))
		return print_check(plan, &warnings, json);
	if (file)
		return command_error("%s: %s", file, error.text);
	return command_fail(&error);
}

static int write_plain_plan(const char *control, struct experiment_request *request,
			    struct error *error)
{
	const struct {
		const char *section, *key, *value;
	} keys[] = {
		{ "control", "command", control },
		{ "treatment", "command", request->treatment },
		{ "outcome", "metric", request->metric },
		{ "experiment", "direction", request->direction },
		{ "experiment", "transfer", request->transfer },
	};

	for (size_t i = 0; i < ARRAY_SIZE(keys); i++) {
		if (!keys[i].value)
			continue;
		if (strpbrk(keys[i].value, "\r\n"))
			return error_set(error, "keep the %s on one line", keys[i].key);
		TEXT_ADD(request->plan_text, "%s[%s]\n%s = %.*s\n", i ? "\n" : "", keys[i].section,
			 keys[i].key, PLAN_TEXT_BYTES, keys[i].value);
	}
	return 0;
}

/* plans/tags.ini gives tags.results, in the current folder. */
static const char *default_folder(const char *file, char *folder, size_t size)
{
	const char *name = basename(file), *dot = strrchr(name, '.');

	return text_set(folder, size, "%.*s.results",
			(int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)), name);
}

static bool is_finished(const char *folder, const struct plan *plan)
{
	struct results results;
	struct error ignored;
	bool finished = !results_open(folder, plan, false, &results, &ignored) &&
			results.experiment &&
			results.experiment->done == results.experiment->planned;

	results_close(&results);
	return finished;
}

/* The same two commands may run a new build, so a finished A/B is not the answer to the next. */
static const char *plain_folder(const struct plan *plan, bool report, char *folder, size_t size)
{
	unsigned int next = 1;

	while (!access(text_set(folder, size, PLAIN_FOLDER, plan->sha256, next), F_OK))
		next++;
	if (next > 1) {
		text_set(folder, size, PLAIN_FOLDER, plan->sha256, next - 1);
		if (report || !is_finished(folder, plan))
			return folder;
	}
	return text_set(folder, size, PLAIN_FOLDER, plan->sha256, next);
}

static int run_plain(const char *control, struct experiment_request *request)
{
	char folder[64];
	struct error error;
	struct plan plan;

	if (write_plain_plan(control, request, &error) ||
	    plan_text_read(request->plan_text, &plan, &error))
		return command_fail(&error);
	if (request->check)
		return check(&plan, NULL, request->json);
	if (!request->folder)
		request->folder = plain_folder(&plan, request->report, folder, sizeof(folder));
	return experiment(&plan, request);
}

static int run(const struct command *command, int argc, char **argv)
{
	struct experiment_request request = {};
	const struct cli_option options[] = {
		{ "output", "FOLDER", "for the results (NAME.results, for the plan NAME.ini)", 'o',
		  .text = &request.folder },
		{ "report", NULL, "judge the saved runs, and make none", .flag = &request.report },
		{ "check", NULL, "only read the plan, and look up its metrics",
		  .flag = &request.check },
		{ "template", NULL, "print a plan to start from", .flag = &request.template },
		{ "vs", "COMMAND", "compare the first command with this one, with no plan",
		  .text = &request.treatment },
		{ "metric", "NAME", "with --vs: what to compare", .text = &request.metric },
		{ "direction", "WAY", "with --vs: of a benchmark's rates, read, write or both",
		  .text = &request.direction },
		{ "transfer", "SIZE", "with --vs: of a benchmark's sizes, this one",
		  .text = &request.transfer },
		{},
	};
	struct arguments arguments = { .max_operands = 1 };
	const char *file;
	char folder[PATH_MAX];
	struct error error;
	struct plan plan;

	options_parse(command, options, argc, argv, &arguments);
	file = arguments.operands.word[0];
	request.json = arguments.json;
	if (request.template == !!file || (request.template && (request.json || request.treatment)))
		return options_error(
			command,
			"give a PLAN, or --template alone, or two commands with --vs between");
	if (!request.treatment && (request.metric || request.direction || request.transfer))
		return options_error(
			command,
			"--metric, --direction and --transfer go with --vs; a plan has keys for them");
	if (request.template) {
		plan_template_print(stdout);
		return EXIT_OK;
	}
	if (!request.check && (request.folder ? !*request.folder : !strcmp(file, "-")))
		return options_error(command, "name a folder for the results with -o");
	if (request.treatment)
		return run_plain(file, &request);
	if (plan_file_read(file, &plan, &error))
		return command_fail(&error);
	if (request.check)
		return check(&plan, file, request.json);
	request.folder = request.folder ?: default_folder(file, folder, sizeof(folder));
	return experiment(&plan, &request);
}

const struct command experiment_command = {
	.name = "experiment",
	.summary = "Compare two commands, or test a hypothesis, with randomised runs",
	.usage = "PLAN [-o FOLDER] [--report | --check]\n'COMMAND' --vs 'COMMAND'\n--template",
	.details =
		"The outcome is supported, refuted or inconclusive; the exit status is 0 for each.\n"
		"Two commands alone are different or inconclusive, by the rate that they print, as\n"
		"fio, iperf3 and dd do, or else by their wall time.\n"
		"Every run is saved as it ends, and the same command resumes the experiment.",
	.example = "pcie-gate experiment 'fio old.fio' --vs 'fio new.fio'\n"
		   "pcie-gate experiment --template > more-tags.ini\n"
		   "pcie-gate experiment more-tags.ini",
	.run = run,
};
