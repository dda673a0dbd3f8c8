/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a device did between two snapshots, for showing live. It judges nothing. */
#ifndef MEASURE_READING_H
#define MEASURE_READING_H

#include "measure/span.h"

enum reading_status {
	READING_OK,
	READING_RESET, /* the counters restarted in the interval */
	READING_INVALID, /* they overflowed, or contradict one another */
};

/* Rates are in bytes a second of device time, stalls in shares of cycles. Unknown is NAN. */
struct reading {
	enum reading_status status; /* unless READING_OK, every figure is unknown */
	double read_rate, write_rate;
	double request_bytes;
	double occupancy_mean, occupancy_peak;
	double round_trip_s; /* under this load */
	double no_tag, no_credit, no_work, host;
};

const char *reading_status_name(enum reading_status status);
struct reading reading_between(const struct perf_evidence_snapshot *from,
			       const struct perf_evidence_snapshot *to, double clock_hz);

#endif /* MEASURE_READING_H */
