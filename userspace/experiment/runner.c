// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/quantity.h"
#include "capture/recorder.h"
#include "experiment/perf_command.h"
#include "experiment/runner.h"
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
	char evidence[PATH_MAX];
	struct perf_command perf;
	bool counts_events, counts_device, interrupted;
	uint64_t timeout_ns;
	struct sample_set *set;
};

/* A program named by its path may yet be @built by a setup. */
static int check_command(const struct plan *plan, const char *text, bool built,
			 const struct plan_values *values, struct error *error)
{
	char **argv;
	int failed;

	if (!*text)
		return 0;
	argv = plan_command_expand(plan, text, values, error);
	if (!argv)
		return -1;
	failed = built && strchr(*argv, '/') ? 0 : process_check_program(*argv, error);
	words_free(argv);
	return failed;
}

static int check_commands(const struct runner *runner, unsigned int level, struct error *error)
{
	struct plan_values values = { .level = level, .evidence = runner->folder };
	const struct plan *plan = runner->plan;

	for (values.arm = 0; values.arm < ARM_COUNT; values.arm++) {
		const struct plan_arm *arm = plan_arm(plan, values.arm);

		if (plan_variants(plan, values.arm) &&
		    (check_command(plan, arm->setup, false, &values, error) ||
		     check_command(plan, arm->command, *arm->setup, &values, error) ||
		     check_command(plan, plan->verify, *arm->setup, &values, error) ||
		     check_command(plan, plan->probe, *arm->setup, &values, error)))
			return error_prefix(error, "in the %s arm: ", arm_name(values.arm));
	}
	return 0;
}

int runner_open(const struct plan *plan, const char *folder, struct runner *runner,
		struct error *error)
{
	*runner = (struct runner){ .plan = plan };
	if (*folder != '/' && !getcwd(runner->folder, sizeof(runner->folder)))
		return error_set(error, "cannot find the current folder: %s", strerror(errno));
	TEXT_ADD(runner->folder, "%s%s", *folder == '/' ? "" : "/", folder);
	for (unsigned int level = 0; level < plan_level_count(plan); level++)
		if (check_commands(runner, level, error))
			return -1;
	if (plan_uses(plan, SOURCE_PERF) && perf_command_check(plan, error))
		return -1;
	if (plan_records_live(plan) &&
	    device_open_named(*plan->device ? plan->device : NULL, &runner->device, error))
		return error_prefix(error, "no command writes %s, so counters come from a device: ",
				    EVIDENCE_PLACEHOLDER);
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
	return status ? error_set(run->problem, "%s exited with status %d", what, status) : 0;
}

static int timed_out(struct running *run, const char *what)
{
	return error_set(run->problem, "%s was stopped at the timeout of %s", what,
			 format_time((double)run->timeout_ns / NS_PER_SECOND).text);
}

static int execute(struct running *run, const char *what, char *const *argv, double *seconds)
{
	struct process_result result;

	if (process_run(argv, STDERR_FILENO, run->timeout_ns, &result, run->problem))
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
	argv = plan_command_expand(run->plan, text, &run->values, run->problem);
	failed = argv ? execute(run, what, argv, &seconds) : -1;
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

static int record(struct running *run, char *const *argv)
{
	struct recorder_job job = { RECORDER_PERIOD_NS, .command = argv,
				    .duration_ns = run->timeout_ns };
	char **probe = NULL, *script = NULL;
	int failed;

	if (*run->plan->probe) {
		probe = plan_command_expand(run->plan, run->plan->probe, &run->values,
					    run->problem);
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

static int run_command(struct running *run, const char *text)
{
	char **own = plan_command_expand(run->plan, text, &run->values, run->problem);
	char **wrapped = own && run->counts_events ? perf_command_wrap(&run->perf, own) : NULL;
	char **argv = run->counts_events ? wrapped : own;
	int failed;

	if (!argv)
		failed = -1;
	else if (run->counts_device && plan_records_live(run->plan))
		failed = record(run, argv);
	else
		failed = execute(run, "the command", argv,
				 &run->report->trial.value[WALL_TIME_METRIC]);
	free(wrapped);
	words_free(own);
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

	if (check_status(run, "the command", perf_command_take_status(&run->perf)) ||
	    perf_stat_read_file(run->perf.output, run->set, run->problem))
		return -1;
	take_values(run, SOURCE_PERF);
	elapsed = sample_find(&run->set->sample[run->set->count - 1], PERF_ELAPSED, 0, 0);
	run->report->trial.value[WALL_TIME_METRIC] = elapsed ? elapsed->value : NAN;
	return 0;
}

static int check_values(struct running *run)
{
	for (unsigned int i = 0; run->values.arm != ARM_BARE && i < run->plan->metric_count; i++)
		if (isnan(run->report->trial.value[i]))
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

static int make_run(struct running *run)
{
	const struct plan_arm *arm = plan_arm(run->plan, run->values.arm);
	bool verifiable = run->values.arm != ARM_BARE;

	if (run_aside(run, "setup", arm->setup) || run_command(run, arm->command) ||
	    (run->counts_device && take_counters(run)) ||
	    (run->counts_events && take_events(run)) || check_values(run) ||
	    (verifiable && run_aside(run, "verify", run->plan->verify)))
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
	perf_command_init(&run->perf, run->plan, stem);
}

static void remove_files(const struct running *run)
{
	unlink(run->evidence);
	unlink(run->perf.output);
	unlink(run->perf.status);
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
