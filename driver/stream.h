/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Periodic snapshots for one open file, in a ring of fixed size. A timer queues work,
 * which alone fills the ring. While the ring is full no snapshot is taken: the period
 * counts as dropped, and its counts and peaks show up in the next record.
 */
#ifndef PEV_STREAM_H
#define PEV_STREAM_H

#include <linux/hrtimer.h>
#include <linux/poll.h>
#include <linux/workqueue.h>

#include "core.h"

struct pev_stream {
	struct pev_block *block;
	struct pev_reader *reader;
	struct hrtimer timer;
	struct work_struct work;
	atomic64_t dropped;
	atomic_t error; /* of the latest snapshot, until read() reports it */
	unsigned int head; /* advanced by the work */
	u64 rested_ns; /* the work takes no snapshot before then */

	struct mutex mutex; /* guards the rest, which the timer and the work only read */
	unsigned int tail;
	u64 period_ns;
	struct perf_evidence_snapshot *ring;
};

void pev_stream_init(struct pev_stream *stream, struct pev_block *block, struct pev_reader *reader);
void pev_stream_destroy(struct pev_stream *stream);

/* Starts afresh with a snapshot at once. A period of 0 stops, and keeps what is queued. */
int pev_stream_set(struct pev_stream *stream, const struct perf_evidence_stream *request);

/* Queued records come first, then any error; -ENODATA if the stream is not running. */
ssize_t pev_stream_read(struct pev_stream *stream, char __user *buf, size_t size, bool wait);
__poll_t pev_stream_poll(struct pev_stream *stream);

#endif /* PEV_STREAM_H */
