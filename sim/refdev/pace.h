/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Which parts of the model are paused or slowed in this cycle. The sink and the core
 * may pause periodically. One part may also be slow, or stopped, for a stretch of the
 * run: a hiccup, a throttle or a hang.
 */
#ifndef REFDEV_PACE_H
#define REFDEV_PACE_H

#include "pipe.h"
#include "settings.h"

/* A cycle that no run reaches, and to which any setting can be added. */
#define PACE_NEVER (UINT64_MAX / 4)

struct pace {
	bool stopped;
	struct pipe pipe; /* unlimited unless the part is slow now */
};

/* In cycles. With a period of 0 it comes once. */
struct spell {
	uint64_t from, length, period;
};

struct paces {
	struct pace of[PART_COUNT];
	const struct settings *settings;
	struct spell sink_pause, core_pause, slow, exited;
	uint64_t next_change;
};

/* The pauses count from cycle 0. The slow stretch and the exit count from @run_from. */
void paces_schedule(struct paces *paces, const struct settings *settings, uint64_t run_from);
/* Call it in every cycle from @next_change on. */
void paces_update(struct paces *paces, uint64_t cycle);

static inline bool pace_is_ready(const struct pace *pace, uint64_t now)
{
	return !pace->stopped && pipe_is_ready(&pace->pipe, now);
}

#endif /* REFDEV_PACE_H */
