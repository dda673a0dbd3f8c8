/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The reference device: the counter block, fed by the model, behind a config space.
 * It runs one load at a time, and injects the faults.
 */
#ifndef REFDEV_REFDEV_H
#define REFDEV_REFDEV_H

#include "control_regs.h"
#include "model.h"

struct load {
	enum load_state state;
	struct settings settings;
	uint64_t cycles; /* 0 runs until it is stopped */
	uint64_t fault_from, fault_cycles; /* when a ramp, reset or retrain takes place */
	double unthrottled_gb_s; /* where a ramp ends */
	struct model_totals totals; /* once it is over */
};

struct refdev {
	struct settings settings;
	struct config_space config;
	struct block *block;
	struct model *model;
	struct load load;
	enum fault fault; /* in force now */
	enum fault standing_fault; /* in force unless a load has its own */
	bool link_degraded; /* by refdev_set_fault() */
	uint64_t cycles; /* since it was made; no reset touches this */
	uint64_t block_reads, block_writes;
	uint64_t unclaimed; /* accesses in D3hot or with decoding off, as a reset leaves it */
};

/* NULL on failure. */
struct refdev *refdev_new(const struct settings *settings, struct error *error);
void refdev_free(struct refdev *device);

/* A conventional reset. */
void refdev_reset(struct refdev *device);
void refdev_run(struct refdev *device, uint64_t cycles);

/*
 * Drains any load before it. The new one runs for @cycles, or if that is 0, until it exits
 * or is stopped. Its aspm goes to config space, and so outlasts it.
 */
void refdev_start_load(struct refdev *device, const struct settings *settings, uint64_t cycles);
/* Spreads the load's ramp over the next @cycles, or puts its reset or retrain in their middle. */
void refdev_time_fault(struct refdev *device, uint64_t cycles);
/* The load is over once the reads in flight have retired. */
void refdev_stop_load(struct refdev *device);
void refdev_drain(struct refdev *device);
bool refdev_is_busy(const struct refdev *device);
/* Of the load that runs, or else the last. */
const struct model_totals *refdev_totals(const struct refdev *device);

/* FAULT_RESET acts once, at once. Any other stays until the next call. */
void refdev_set_fault(struct refdev *device, enum fault fault);

void refdev_write_config(struct refdev *device, uint32_t offset, unsigned int bytes,
			 uint32_t value);
/* At an @offset into the block's BAR. */
uint64_t refdev_read(struct refdev *device, uint32_t offset, unsigned int bytes);
void refdev_write(struct refdev *device, uint32_t offset, unsigned int bytes, uint64_t value);

#endif /* REFDEV_REFDEV_H */
