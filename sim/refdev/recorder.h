/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Records evidence with no kernel: a probe at depth 1, a warm-up that is left out,
 * and a run of equal windows. Nothing of the settings goes into the file but what
 * the block and config space show.
 */
#ifndef REFDEV_RECORDER_H
#define REFDEV_RECORDER_H

#include "model.h"

#define RECORDER_WINDOWS 32
#define RECORDER_WINDOW_REQUESTS 1500
/* Reading a snapshot takes a good part of this. */
#define RECORDER_MIN_WINDOW_CYCLES 1000

struct recording_plan {
	const char *file;
	/* If set, gets the same recording less the counters that the basic taps do not feed. */
	const char *basic_file;
	const char *load; /* for the header, or NULL */
	bool skip_probe;
	uint64_t windows;
	uint64_t cycles; /* of the run; 0 makes each window hold @window_requests */
	uint64_t window_requests;
	/* If set, gets the engine's own totals at each of the run's @windows + 1 snapshots. */
	struct model_totals *totals;
};

int recorder_record(const struct settings *settings, const struct recording_plan *plan,
		    struct error *error);

#endif /* REFDEV_RECORDER_H */
