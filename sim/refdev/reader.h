/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the block through its register port, as a driver would. */
#ifndef REFDEV_READER_H
#define REFDEV_READER_H

#include "refdev.h"

struct reader {
	struct refdev *device;
	struct perf_evidence_info info;
	uint64_t epoch;
};

/* Refuses a block that does not identify itself. */
int reader_open(struct reader *reader, struct refdev *device, struct error *error);
/* Latches at once, and restarts the peaks. Every counter has a value, and none is present. */
int reader_snapshot(struct reader *reader, struct perf_evidence_snapshot *snapshot,
		    struct error *error);

#endif /* REFDEV_READER_H */
