// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>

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
	*live = (struct live){
		.job = { options->period_ns ?: RECORDER_PERIOD_NS, options->probe, command,
			 .progress = show_progress },
	};
	live->job.duration_ns = (options->duration_ps + PS_PER_NS - 1) / PS_PER_NS;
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
