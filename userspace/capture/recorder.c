// SPDX-License-Identifier: GPL-2.0-or-later
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "capture/recorder.h"
#include "evidence/format.h"
#include "host/host_watch.h"
#include "os/clock.h"
#include "os/process.h"
#include "os/signals.h"
#include "os/words.h"

#define BATCH 32
#define COMMAND_BYTES 4096

/* Its functions return -1 when the recording cannot go on, having set its problem. */
struct recorder {
	const struct device *device;
	struct evidence_writer *writer;
	const struct recorder_job *job;
	struct recorder_result *result;
	struct error *problem;
	struct perf_evidence_path path; /* as last recorded */
	int signals;
	struct host_watch *host; /* during the run; else NULL */
	uint64_t snapshots; /* of this phase */
	bool exited; /* its command, by itself */
	enum ending ending; /* of the run */
};

struct phase_plan {
	const char *name;
	char *const *command;
	uint64_t duration_ns;
	int output;
};

/* Config space comes first, so that a change is on record before the counts that it bears on. */
static int save(struct recorder *recorder, const struct perf_evidence_snapshot *snapshots,
		int count)
{
	struct perf_evidence_path path;

	if (device_path(recorder->device, &path, recorder->problem))
		return -1;
	if (!evidence_path_equal(&path, &recorder->path) &&
	    evidence_write_config(recorder->writer, &path, recorder->problem))
		return -1;
	recorder->path = path;
	for (int i = 0; i < count; i++) {
		if (evidence_write_snapshot(recorder->writer, &snapshots[i], recorder->problem))
			return -1;
		recorder->snapshots++;
		if (snapshots[i].dropped > recorder->result->dropped)
			recorder->result->dropped = snapshots[i].dropped;
	}
	return 0;
}

static int save_now(struct recorder *recorder)
{
	struct perf_evidence_snapshot snapshot;

	if (device_snapshot(recorder->device, &snapshot, recorder->problem))
		return -1;
	return save(recorder, &snapshot, 1);
}

/* Returns how many snapshots it took from the stream. */
static int save_batch(struct recorder *recorder)
{
	struct perf_evidence_snapshot snapshots[BATCH];
	int count = device_read(recorder->device, snapshots, BATCH, recorder->problem);

	return count > 0 && save(recorder, snapshots, count) ? -1 : count;
}

static int finish_stream(struct recorder *recorder)
{
	int count;

	if (device_stream(recorder->device, 0, recorder->problem))
		return -1;
	while ((count = save_batch(recorder)) > 0)
		continue;
	if (count < 0)
		return -1;
	return save_now(recorder);
}

static int interrupt(struct recorder *recorder, const struct phase_plan *phase, int signal)
{
	if (!phase->command && !phase->duration_ns)
		return 0;
	recorder->result->interrupted = true;
	return error_set(recorder->problem,
			 "the %s was interrupted by %s; record it again to the end", phase->name,
			 signals_name(signal));
}

static int follow(struct recorder *recorder, const struct phase_plan *phase,
		  struct process *process)
{
	struct pollfd fds[] = { { recorder->device->fd, POLLIN, 0 },
				{ recorder->signals, POLLIN, 0 } };
	uint64_t start = clock_now_ns(), limit = phase->duration_ns ?: UINT64_MAX;

	for (uint64_t elapsed = 0; elapsed < limit; elapsed = clock_now_ns() - start) {
		int signal;

		poll(fds, ARRAY_SIZE(fds), clock_poll_ms(limit - elapsed));
		if (save_batch(recorder) < 0)
			return -1;
		signal = signals_take(recorder->signals);
		if (signal)
			return interrupt(recorder, phase, signal);
		recorder->exited = phase->command && process_has_ended(process);
		if (recorder->exited)
			break;
		if (recorder->host)
			host_watch_command(recorder->host, process->pid);
		if (recorder->job->progress)
			recorder->job->progress(phase->name, (double)elapsed / NS_PER_SECOND,
						recorder->snapshots);
	}
	return 0;
}

static int record_phase(struct recorder *recorder, const struct phase_plan *phase)
{
	struct error *problem = recorder->problem;
	struct process process = {};
	int failed;

	recorder->snapshots = 0;
	recorder->exited = false;
	failed = evidence_write_phase(recorder->writer, phase->name, problem) ||
		 save_now(recorder) ||
		 device_stream(recorder->device, recorder->job->period_ns, problem) ||
		 (phase->command && process_start(phase->command, phase->output, phase->duration_ns,
						  &process, problem)) ||
		 follow(recorder, phase, &process) || finish_stream(recorder);
	/* A command that we stop has not failed. */
	if (process_has_ended(&process))
		recorder->result->status = process.status;
	process_stop(&process);
	if (failed)
		return -1;
	if (recorder->result->status)
		return error_set(problem, "the %s exited with status %d; fix it, and record again",
				 strcmp(phase->name, "probe") ? "workload" : "probe",
				 recorder->result->status);
	return 0;
}

static int write_header(struct recorder *recorder, struct error *error)
{
	const struct recorder_job *job = recorder->job;
	char *quoted = job->command ? words_quote(job->command) : NULL;
	char command[COMMAND_BYTES];
	struct utsname system;
	struct evidence_header header = {
		.info = &recorder->device->info,
		.path = &recorder->path,
		.kernel = uname(&system) ? NULL : system.release,
		.command = quoted ? text_set_printable(command, sizeof(command), quoted) : NULL,
		.contract_sha256 = job->contract_sha256,
		.load = job->load,
	};

	free(quoted);
	if (device_path(recorder->device, &recorder->path, error))
		return -1;
	return evidence_write_header(recorder->writer, &header, error);
}

static void record_run(struct recorder *recorder, const struct phase_plan *run)
{
	struct host_facts facts;
	struct error ignored;

	recorder->host = host_watch_start(HOST_SYSFS, recorder->device->address);
	record_phase(recorder, run);
	host_watch_facts(recorder->host, &facts);
	host_watch_free(recorder->host);
	recorder->host = NULL;
	/* If this cannot be written, neither can the end, which says why. */
	evidence_write_host(recorder->writer, &facts, &ignored);
}

static void record_phases(struct recorder *recorder)
{
	const struct recorder_job *job = recorder->job;
	char *const shell[] = { "/bin/sh", "-c", (char *)job->probe, NULL };
	const struct phase_plan probe = { "probe", shell, 0, STDERR_FILENO };
	const struct phase_plan run = { "run", job->command, job->duration_ns,
					job->output ?: STDERR_FILENO };
	struct error ignored;

	if (!job->probe || !record_phase(recorder, &probe)) {
		record_run(recorder, &run);
		recorder->result->snapshots = recorder->snapshots;
		recorder->ending = recorder->exited ? ENDING_EXITED : ENDING_STOPPED;
	}
	device_stream(recorder->device, 0, &ignored);
}

int recorder_run(const struct device *device, struct evidence_writer *writer,
		 const struct recorder_job *job, struct recorder_result *result,
		 struct error *error)
{
	struct recorder recorder = { device, writer,	       job,
				     result, &result->problem, .signals = signals_open(error) };
	const char *problem = result->problem.text;
	int failed;

	*result = (struct recorder_result){};
	if (recorder.signals < 0)
		return -1;
	failed = write_header(&recorder, error);
	if (!failed) {
		record_phases(&recorder);
		failed = evidence_write_end(writer, result->status, recorder.ending,
					    *problem ? problem : NULL, error);
	}
	signals_close(recorder.signals);
	return failed;
}
