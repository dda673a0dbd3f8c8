/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs a workload on a live device, and writes the evidence of it. */
#ifndef CAPTURE_RECORDER_H
#define CAPTURE_RECORDER_H

#include "capture/device.h"
#include "evidence/writer.h"

#define RECORDER_PERIOD_NS 10000000

typedef void recorder_progress_fn(const char *phase, double seconds, uint64_t snapshots);

/*
 * The run ends with its command or its duration, whichever comes first. With
 * neither, it ends at Ctrl-C; otherwise Ctrl-C makes the recording void.
 */
struct recorder_job {
	uint64_t period_ns;
	/* Each of these may be NULL or zero. */
	const char *probe; /* a shell command, run first */
	char *const *command;
	int output; /* a descriptor for what the command prints, in place of standard error */
	uint64_t duration_ns;
	const char *contract_sha256;
	const char *load;
	recorder_progress_fn *progress;
};

struct recorder_result {
	uint64_t snapshots; /* of the run */
	uint64_t dropped;
	int status; /* the workload's */
	bool interrupted;
	struct error problem; /* why the recording is void; empty if it is not */
};

/* Fails only if the evidence cannot be written. Any other trouble is a problem in it. */
int recorder_run(const struct device *device, struct evidence_writer *writer,
		 const struct recorder_job *job, struct recorder_result *result,
		 struct error *error);

#endif /* CAPTURE_RECORDER_H */
