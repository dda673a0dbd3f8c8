/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The supply of transfers: one queue, bounded by the depth, kept as a ring for each
 * direction. Either direction may pass the other, but only by a few transfers. Then
 * it runs dry, which keeps the read share whichever of them is the bottleneck.
 *
 * Transfers come singly or in batches. With an offered rate they come on time, and are
 * dropped if there is no room. Without one they wait for room, and a batch also waits
 * for the one before it: a closed loop.
 */
#ifndef REFDEV_WORKLOAD_H
#define REFDEV_WORKLOAD_H

#include "pace.h"
#include "random.h"
#include "settings.h"

#define WORKLOAD_MAX_LEAD 64

struct transfer {
	uint32_t number; /* in order of arrival; wraps */
	uint32_t data_left, overhead_left;
	uint32_t address; /* of the data that is left */
};

struct transfer_queue {
	struct transfer ring[SETTINGS_MAX_DEPTH];
	unsigned int first, count;
	unsigned int since_overhead; /* transfers */
};

struct workload {
	const struct settings *settings;
	struct random random, addresses;
	struct pipe offered;
	double read_lead; /* bytes by which reads are ahead of their share */
	uint32_t arrivals;
	unsigned int outstanding; /* queued or in flight */
	unsigned int batch_left; /* transfers that are yet to arrive */
	uint64_t batches;
	uint64_t thinks_until; /* in a closed loop */
	struct transfer_queue reads, writes;
};

/* @workload arrives zeroed, and keeps @settings. */
void workload_start(struct workload *workload, const struct settings *settings);
/* Takes in the transfers of the cycle that begins at @now. Returns how many it dropped. */
unsigned int workload_supply(struct workload *workload, struct pace *pace, uint64_t now);
void workload_finish_transfer(struct workload *workload, uint64_t now);

static inline struct transfer *transfer_queue_first(struct transfer_queue *queue)
{
	return queue->count ? &queue->ring[queue->first] : NULL;
}

/* By how many transfers @transfer arrived after @other; negative if before. */
static inline int32_t transfer_lead(const struct transfer *transfer, const struct transfer *other)
{
	return transfer->number - other->number;
}

static inline void transfer_queue_pop(struct transfer_queue *queue)
{
	queue->first = (queue->first + 1) % SETTINGS_MAX_DEPTH;
	queue->count--;
}

#endif /* REFDEV_WORKLOAD_H */
