// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>

#include "base/quantity.h"
#include "cli/live.h"
#include "os/clock.h"
#include "os/process.h"

static void show_progress(const char *phase, double seconds, uint64_t snapshots)
{
	command_progress("recording the %s: %.0f s, %" PRIu64 " snapshots", phase, seconds,
			 snapshots);
}

int live_open(const struct live_options *options, char *const *command, struct live *live,
	      struct error *error)
{
	struct recorder_job *job = &live->job;
	uint64_t duration_ps = 0;

	*live = (struct live){
		.job = { RECORDER_PERIOD_NS, options->probe, command, .progress = show_progress },
	};
	if (option_value("duration", options->duration, quantity_parse_time, &duration_ps, error) ||
	    option_value("interval", options->interval, device_parse_period, &job->period_ns,
			 error))
		return -1;
	job->duration_ns = duration_ps / PS_PER_NS + (duration_ps % PS_PER_NS != 0);
	if (device_open_named(options->device, &live->device, error))
		return -1;
	if (command && process_check_program(command[0], error))
		return live_close(live, -1, error);
	return 0;
}

int live_record(struct live *live, struct error *error)
{
	int failed;

	if (!live->job.command && !live->job.duration_ns)
		command_note("recording until Ctrl-C");
	failed = recorder_run(&live->device, live->writer, &live->job, &live->result, error);
	command_progress_end();
	return failed;
}

int live_close(struct live *live, int failed, struct error *error)
{
	struct error later;

	device_close(&live->device);
	if (live->writer && evidence_writer_close(live->writer, failed ? &later : error))
		failed = -1;
	live->writer = NULL;
	return failed;
}
