/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The table of counters and taps, by name. */
#ifndef MEASURE_COUNTERS_H
#define MEASURE_COUNTERS_H

#include "base/util.h"
#include "perf_evidence.h"

struct counter_info {
	const char *name;
	enum perf_evidence_tap tap;
	enum perf_evidence_kind kind;
	const char *unit;
	const char *meaning;
};

struct tap_info {
	const char *name;
	const char *meaning;
};

extern const struct counter_info counter_table[PERF_EVIDENCE_NR_COUNTERS];
/* By bit number. */
extern const struct tap_info tap_table[];
extern const unsigned int tap_count;

/* The counters that a monitor may deduce, or not see at all. It ends with an empty row. */
extern const struct inference {
	uint32_t flag;
	enum perf_evidence_counter counter;
} inference_table[];

/* The id of the counter called @name, or -1. The search starts at id @hint. */
int counter_find(const char *name, unsigned int hint);

/* The most bytes that a bucket of a size histogram counts. The last also takes any more. */
static inline unsigned int bucket_bytes(unsigned int bucket)
{
	return 32U << bucket;
}

static inline bool snapshot_has(const struct perf_evidence_snapshot *snapshot, unsigned int id)
{
	return snapshot->present[id / 64] >> (id % 64) & 1;
}

static inline void snapshot_set(struct perf_evidence_snapshot *snapshot, unsigned int id,
				uint64_t value)
{
	snapshot->present[id / 64] |= 1ULL << (id % 64);
	snapshot->value[id] = value;
}

#endif /* MEASURE_COUNTERS_H */
