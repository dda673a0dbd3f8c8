/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A DMA engine with its link and host, cycle by cycle. Nothing here computes a
 * throughput: it comes out of pools, queues and delays. The model runs with or
 * without a counter block listening.
 *
 * In each cycle reads retire, credits return, transfers arrive, and then one read
 * and one write may issue, the older first. What came back is usable at once.
 */
#ifndef REFDEV_MODEL_H
#define REFDEV_MODEL_H

#include "config_space.h"
#include "pace.h"

/* Since model_start(). Bytes include descriptors and status. */
struct model_totals {
	uint64_t cycles;
	uint64_t requests, bytes; /* reads retired */
	uint64_t writes, write_bytes;
	uint64_t overhead_bytes; /* among both */
	uint64_t transfers, drops, batches;
};

struct model;

/* Returns a model that is not yet started, or NULL if memory is short. */
struct model *model_new(void);
void model_free(struct model *model);

/* Forgets everything, reads in flight too, and starts the workload of @settings. */
void model_start(struct model *model, const struct settings *settings,
		 const struct negotiated *terms);
/* The slow stretch and the exit count from the start, or else from this @cycle. */
void model_time_run(struct model *model, uint64_t cycle);
/* Has the workload come to its exit, and finished all its transfers? */
bool model_has_exited(const struct model *model);
/* Discards the work that is not yet issued, and takes no more. This ends a hang too. */
void model_stop(struct model *model);
bool model_is_drained(const struct model *model);

/* Config space has changed. */
void model_negotiate(struct model *model, const struct negotiated *terms);
/* Sets the throttle that no tap sees; 0 lifts it. */
void model_throttle(struct model *model, double gb_s);
/* While it is paused, the engine acts as if it had no work. */
void model_pause(struct model *model, bool paused);

/* Runs one cycle. @taps arrives zeroed. */
void model_step(struct model *model, struct block_taps *taps);
const struct model_totals *model_totals(const struct model *model);

#endif /* REFDEV_MODEL_H */
