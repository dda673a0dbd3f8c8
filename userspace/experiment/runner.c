// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/quantity.h"
#include "capture/recorder.h"
#include "experiment/captured.h"
#include "experiment/perf_check.h"
#include "experiment/programs.h"
#include "experiment/runner.h"
#include "metrics/device_metrics.h"
#include "metrics/perf_row.h"
#include "metrics/perf_stat.h"
#include "metrics/sample_file.h"
#include "os/clock.h"
#include "os/process.h"
#include "os/words.h"

/* Its functions return -1 when the run has failed, having set its problem. */
struct running {
	const struct runner *runner;
	const struct plan *plan;
	struct run_report *report;
	struct error *problem;
	struct plan_values values;
	char evidence[PATH_MAX], output[PATH_MAX];
	struct perf_command perf;
	bool counts_events, counts_device, interrupted;
	uint64_t timeout_ns;
	struct sample_set *set;
};

int runner_open(const struct plan *plan, const char *folder, struct runner *runner,
		struct error *error)
{
	*runner = (struct runner){ .plan = plan };
	if (*folder != '/' && !getcwd(runner->folder, sizeof(runner->folder)))
		return error_set(error, "cannot find the current folder: %s", strerror(errno));
	TEXT_ADD(runner->folder, "%s%s", *folder == '/' ? "" : "/", folder);
	if (programs_check(plan, runner->folder, error) ||
	    perf_check_counting(plan, &runner->split, error))
		return -1;
	if (plan_records_live(plan) &&
	    device_open_named(*plan->device ? plan->device : NULL, &runner->device, error))
		return error_prefix(
			error,
			"no command writes {evidence}, so counters come from a device (the rate that a command prints is the metric workload_rate): ");
	return 0;
}

void runner_close(struct runner *runner)
{
	if (plan_records_live(runner->plan))
		device_close(&runner->device);
}

static int check_status(struct running *run, const char *what, int status)
{
	if (status < 0)
		return error_set(run->problem, "perf ended before the command did");
	if (status)
		return error_set(run->problem, "%s exited with status %d", what, status);
	return 0;
}

static int timed_out(struct running *run, const char *what)
{
	return error_set(run->problem, "%s was stopped at the timeout of %s", what,
			 format_time((double)run->timeout_ns / NS_PER_SECOND).text);
}

static int execute(struct running *run, const char *what, char *const *argv, int output,
		   double *seconds)
{
	struct process_result result;

	if (process_run(argv, output, run->timeout_ns, &result, run->problem))
		return -1;
	*seconds = result.seconds;
	run->interrupted = result.stop_signal;
	if (run->interrupted)
		return -1;
	return result.timed_out ? timed_out(run, what) : check_status(run, what, result.status);
}

/* Runs @text, if there is any, with nothing measured. */
static int run_aside(struct running *run, const char *what, const char *text)
{
	double seconds;
	char **argv;
	int failed;

	if (!*text)
		return 0;
	argv = programs_expand(run->plan, text, &run->values, run->problem);
	failed = argv ? execute(run, what, argv, STDERR_FILENO, &seconds) : -1;
	words_free(argv);
	return failed;
}

static int record_job(struct running *run, const struct recorder_job *job)
{
	struct evidence_writer *writer = evidence_writer_create(run->evidence, run->problem);
	struct recorder_result result;
	int failed;

	if (!writer)
		return -1;
	failed = recorder_run(&run->runner->device, writer, job, &result, run->problem);
	if (evidence_writer_close(writer, run->problem) || failed)
		return -1;
	run->interrupted = result.interrupted;
	if (result.status)
		return check_status(run, "the command or its probe", result.status);
	*run->problem = result.problem;
	return *run->problem->text ? -1 : 0;
}

static int record(struct running *run, char *const *argv, int output)
{
	struct recorder_job job = { RECORDER_PERIOD_NS, .command = argv, .output = output,
				    .duration_ns = run->timeout_ns };
	char **probe = NULL, *script = NULL;
	int failed;

	if (*run->plan->probe) {
		probe = programs_expand(run->plan, run->plan->probe, &run->values, run->problem);
		if (!probe)
			return -1;
		script = words_quote(probe);
		words_free(probe);
	}
	job.probe = script;
	failed = record_job(run, &job);
	free(script);
	return failed;
}

static int run_command(struct running *run, const char *text, int output)
{
	char **own = programs_expand(run->plan, text, &run->values, run->problem);
	char **wrapped = own && run->counts_events ? perf_command_wrap(&run->perf, own) : NULL;
	char **argv = run->counts_events ? wrapped : own;
	int failed;

	if (!argv)
		failed = -1;
	else if (run->counts_device && plan_records_live(run->plan))
		failed = record(run, argv, output);
	else
		failed = execute(run, "the command", argv, output,
				 &run->report->trial.value[WALL_TIME_METRIC]);
	free(wrapped);
	words_free(own);
	return failed;
}

/* The bare arm's output goes to a file too, so that only the instruments set it apart. */
static int run_workload(struct running *run, const char *text)
{
	int output, failed;

	if (!plan_uses(run->plan, SOURCE_OUTPUT))
		return run_command(run, text, STDERR_FILENO);
	output = captured_open(run->output, run->problem);
	failed = output < 0 ? -1 : run_command(run, text, output);
	captured_close(output);
	return failed;
}

/* Takes the plan's metrics from @source out of the set's last sample. */
static void take_values(struct running *run, enum metric_source source)
{
	const struct sample *sample = &run->set->sample[run->set->count - 1];

	for (unsigned int i = 0; i < run->plan->metric_count; i++) {
		const struct metric *metric = perf_command_find(sample, run->plan->metric[i].name);

		if (run->plan->metric[i].source != source || !metric)
			continue;
		run->report->trial.value[i] = metric->value;
		TEXT_SET(run->report->unit[i], "%s", metric->unit);
		if (strcmp(metric->name, run->plan->metric[i].name))
			notes_add(&run->set->warnings,
				  "perf counted in user space only, for "
				  "lack of privilege: see kernel.perf_event_paranoid");
		if (metric->running < 1)
			notes_add(&run->set->warnings, "%s was multiplexed: it ran %s of the time",
				  metric->name, format_percent(metric->running).text);
	}
}

static int take_counters(struct running *run)
{
	double seconds = NAN;
	int failed;

	if (access(run->evidence, F_OK))
		return error_set(run->problem, "the command wrote no " EVIDENCE_PLACEHOLDER);
	failed = sample_file_read_evidence(run->evidence, "the run", run->set, &seconds,
					   run->problem);
	if (plan_records_live(run->plan)) {
		/* The recorder takes a command that it had to stop for one that ended well. */
		if (run->timeout_ns && seconds * NS_PER_SECOND >= (double)run->timeout_ns)
			return timed_out(run, "the command");
		run->report->trial.value[WALL_TIME_METRIC] = seconds;
	}
	if (!failed)
		take_values(run, SOURCE_COUNTERS);
	return failed;
}

/* perf's own elapsed time leaves out the time that perf takes to start. */
static int take_events(struct running *run)
{
	const struct metric *elapsed;

	if (check_status(run, "the command", perf_command_take_status(&run->perf)))
		return -1;
	for (enum perf_scope scope = 0; scope < PERF_SCOPES; scope++) {
		const struct perf_counter *counter = &run->perf.counter[scope];

		if (!*counter->events)
			continue;
		if (perf_stat_read_file(counter->output, run->set, run->problem))
			return -1;
		take_values(run, SOURCE_PERF);
	}
	elapsed = sample_find(&run->set->sample[run->set->count - 1], PERF_ELAPSED, 0, 0);
	run->report->trial.value[WALL_TIME_METRIC] = elapsed ? elapsed->value : NAN;
	return 0;
}

static void keep_rate(struct running *run, const struct benchmark *benchmark)
{
	for (unsigned int i = 0; i < run->plan->metric_count; i++)
		if (run->plan->metric[i].source == SOURCE_OUTPUT) {
			run->report->trial.value[i] = benchmark_mean(benchmark);
			TEXT_SET(run->report->unit[i], RATE_UNIT);
		}
	workload_note_setup(benchmark, &run->set->setup);
	if (benchmark->is_fastest)
		notes_add(&run->set->warnings, "%s ran several tests, and the fastest is taken",
			  benchmark->tool);
}

/* Where the plan did not ask for a rate, a command may well print none. */
static int take_rate(struct running *run)
{
	struct benchmark *benchmark = xcalloc(1, sizeof(*benchmark));
	struct error why;
	int failed = 0;

	if (!benchmark_read_file(run->output, &run->plan->choice, benchmark, &why))
		keep_rate(run, benchmark);
	else if (!run->plan->outcome_is_open)
		failed = error_set(run->problem, WORKLOAD_RATE " is unknown: %s", why.text);
	else if (workload_is_known_tool(benchmark))
		notes_add(&run->set->warnings, WORKLOAD_RATE " is unknown: %s", why.text);
	else
		unlink(run->output);
	free(benchmark);
	return failed;
}

static int check_values(struct running *run)
{
	for (unsigned int i = 0; run->values.arm != ARM_BARE && i < run->plan->metric_count; i++)
		if (isnan(run->report->trial.value[i]) &&
		    run->plan->metric[i].source != SOURCE_OUTPUT)
			return error_set(
				run->problem, "%s is unknown: %s", run->plan->metric[i].name,
				run->plan->metric[i].source == SOURCE_COUNTERS ?
					"it needs a tap, traffic or probe that the run lacks" :
					"perf did not count it");
	return 0;
}

/* The workload is left out: the plan has it, and as it was run it holds each run's own names. */
static void take_setup(struct running *run)
{
	struct setup *setup = &run->report->setup;
	struct utsname system;

	*setup = run->set->setup;
	setup->item[SETUP_WORKLOAD] = (struct setup_value){};
	if (!run->counts_device && !uname(&system))
		setup_note(setup, SETUP_KERNEL, "%s", system.release);
}

/* What the command printed is in a file, where the user would not see why it failed. */
static int quote_output(struct running *run)
{
	char quote[CAPTURED_QUOTE_BYTES];

	captured_quote_end(run->output, quote);
	if (*quote)
		TEXT_ADD(run->problem->text, "; its output ends: %s", quote);
	return -1;
}

static int make_run(struct running *run)
{
	const struct plan_arm *arm = plan_arm(run->plan, run->values.arm);
	bool measured = run->values.arm != ARM_BARE;

	if (run_aside(run, "setup", arm->setup))
		return -1;
	if (run_workload(run, arm->command) || (run->counts_device && take_counters(run)) ||
	    (run->counts_events && take_events(run)))
		return quote_output(run);
	if ((measured && plan_uses(run->plan, SOURCE_OUTPUT) && take_rate(run)) ||
	    check_values(run) || (measured && run_aside(run, "verify", run->plan->verify)))
		return -1;
	take_setup(run);
	notes_join(&run->set->warnings, run->problem->text, sizeof(run->problem->text));
	return 0;
}

static void name_files(struct running *run, size_t number)
{
	char stem[PATH_MAX];

	if (number)
		TEXT_SET(stem, "%s/%04zu-%s", run->runner->folder, number,
			 arm_name(run->values.arm));
	else
		TEXT_SET(stem, "%s/warmup", run->runner->folder);
	run->values.evidence = TEXT_SET(run->evidence, "%s.jsonl", stem);
	TEXT_SET(run->output, "%s.out", stem);
	perf_command_init(&run->perf, run->plan, run->runner->split, stem);
}

static void remove_files(const struct running *run)
{
	unlink(run->evidence);
	unlink(run->output);
	perf_command_remove_files(&run->perf);
}

bool runner_run(const struct runner *runner, const struct slot *slot, size_t number,
		struct run_report *report)
{
	const struct plan *plan = runner->plan;
	struct running run = {
		.runner = runner,
		.plan = plan,
		.report = report,
		.problem = &report->trial.problem,
		.values = { slot->arm, slot->level, slot->delay, slot->seed },
		.counts_events = slot->arm != ARM_BARE && plan_uses(plan, SOURCE_PERF),
		.counts_device = slot->arm != ARM_BARE && plan_uses(plan, SOURCE_COUNTERS),
		.timeout_ns = (plan->timeout_ps + PS_PER_NS - 1) / PS_PER_NS,
		.set = xcalloc(1, sizeof(*run.set)),
	};

	*report = (struct run_report){ .trial.slot = *slot, .unit[WALL_TIME_METRIC] = "s" };
	for (unsigned int i = 0; i < plan->metric_count; i++)
		report->trial.value[i] = NAN;
	name_files(&run, number);
	/* Any that are there come from a run that was cut short, and never saved. */
	remove_files(&run);
	report->trial.failed = make_run(&run);
	if (!number || run.interrupted)
		remove_files(&run);
	sample_set_free(run.set);
	return !run.interrupted;
}
