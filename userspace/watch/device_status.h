/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What long monitoring knows of one device, across its resets and absences. Unknown is NAN. */
#ifndef WATCH_DEVICE_STATUS_H
#define WATCH_DEVICE_STATUS_H

#include "watch/reading.h"
#include "pcie/path.h"

struct device_status {
	struct address address;
	bool up; /* the latest snapshot could be taken; else only the two counts below hold */
	uint64_t resets; /* breaks in the counters: resets, clears and returns */
	uint64_t invalid_intervals;

	struct perf_evidence_info info;
	struct path path;
	/* The driver's sizing check. */
	double target_rate, unloaded_s, usable_tags, required_tags;

	struct reading reading; /* of the latest interval; READING_RESET if there was none */
	struct span total; /* of every valid interval */

	bool has_previous;
	struct perf_evidence_snapshot previous;
};

/* Takes the next snapshot. @status->info must be the device's. */
void device_status_add(struct device_status *status, const struct perf_evidence_snapshot *snapshot);

#endif /* WATCH_DEVICE_STATUS_H */
