/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Records evidence with no kernel: a probe at depth 1, a warm-up that is left out,
 * and a run of equal windows. Nothing of the settings goes into the file but what
 * the block and config space show.
 */
#ifndef REFDEV_RECORDER_H
#define REFDEV_RECORDER_H

#include "settings.h"

#define RECORDER_WINDOWS 32
#define RECORDER_WINDOW_REQUESTS 1500
/* Reading a snapshot takes a good part of this. */
#define RECORDER_MIN_WINDOW_CYCLES 1000

struct recording_plan {
	const char *file;
	/* If set, gets the same recording as a block with only the basic taps would give it. */
	const char *basic_file;
	const char *load; /* for the header, or NULL */
	bool skip_probe;
	uint64_t windows;
	uint64_t cycles; /* of the run; 0 makes each window hold @window_requests */
	uint64_t window_requests;
};

int recorder_record(const struct settings *settings, const struct recording_plan *plan,
		    struct error *error);

#endif /* REFDEV_RECORDER_H */
