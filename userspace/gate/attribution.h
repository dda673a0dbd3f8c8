/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Names what limits a run. A slow link, host or sink fills the tag pool just as a
 * small pool does, so those are looked for before occupancy is believed.
 */
#ifndef GATE_ATTRIBUTION_H
#define GATE_ATTRIBUTION_H

#include "gate/run.h"

struct attribution {
	unsigned int count;
	enum limit named[LIMIT_COUNT]; /* the first is the limit */
	bool needs_waiver[LIMIT_COUNT]; /* for a miss to be accepted */
	const char *unexplained_because; /* if the limit is LIMIT_UNEXPLAINED */
};

void attribution_make(const struct run *run, struct attribution *attribution);

/* LIMIT_NONE if the run was not attributed. */
enum limit attribution_limit(const struct attribution *attribution);
bool attribution_names(const struct attribution *attribution, enum limit limit);

/* Whether mean occupancy is at the usable tags. */
bool run_is_pinned(const struct run *run);
/* Whether reads take longer under load than they do alone. */
bool run_is_queueing(const struct run *run);

#endif /* GATE_ATTRIBUTION_H */
