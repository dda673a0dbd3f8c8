/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What is behind the targets that a run missed. The limit of its rate need not be: reads can
 * be late, and work can be dropped, in a run whose rate is as it should be.
 */
#ifndef GATE_MISS_H
#define GATE_MISS_H

#include "gate/causes.h"

struct miss {
	/* The target that the first limit is named for, if that is the loss or the latency. */
	const struct target_result *leading;
	struct measurement direction; /* the run without the other direction */
	struct measurement dropping; /* its windows in which work was dropped */
	struct measurement late; /* those in which reads took longer than the target */
};

/* Names the limit of the rate if nothing was missed. @attribution points into @run and @miss. */
void miss_attribute(const struct run *run, struct miss *miss, struct attribution *attribution);
/* A limit that does not bear on the rate may still bear on a missed latency. */
void miss_reopen_causes(const struct run *run, const struct miss *miss,
			struct cause causes[LIMIT_COUNT]);

#endif /* GATE_MISS_H */
