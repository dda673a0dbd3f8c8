/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a series of runs at rising loads says: what saturates first, and how. */
#ifndef GATE_SWEEP_H
#define GATE_SWEEP_H

#include "gate/run.h"
#include "gate/attribution.h"

#define SWEEP_MAX_STEPS 256

enum manner {
	MANNER_UNKNOWN,
	MANNER_GRADUAL, /* work waits, and the rate levels off */
	MANNER_ABRUPT, /* work is dropped */
};

struct sweep_step {
	char load[128];
	double rate;
	double proven_rate;
	double occupancy_mean;
	double loaded_s;
	double drops; /* in the judged part of the run */
	enum limit limit;
	bool sound; /* long enough, not stopped early, and of the declared workload */
};

/* All zeros is an empty sweep. */
struct sweep {
	unsigned int count;
	struct sweep_step step[SWEEP_MAX_STEPS];
	struct notes problems; /* each makes the sweep invalid */
	struct recording_facts facts; /* of the first step */
	struct path path;
};

struct sweep_feed {
	struct sweep *sweep;
	const struct contract *contract;
};

struct saturation {
	const struct sweep_step *step; /* the first that saturated, or NULL */
	const struct sweep_step *first_drop; /* or NULL */
	enum manner manner;
	double sustained_rate; /* the best that a sound step surely carried with no drop */
	char summary[NOTE_BYTES];
};

/* NULL for MANNER_UNKNOWN. */
const char *manner_name(enum manner manner);

/* Examines @recording as the next step. */
void sweep_add(struct sweep *sweep, const struct contract *contract,
	       const struct recording *recording);
/* sweep_add() as a callback, on a struct sweep_feed. Returns whether the step had room. */
bool sweep_take(const struct recording *recording, void *feed);
/* Names how the device of @recording differs from the sweep's, or returns NULL. */
const char *sweep_difference(const struct sweep *sweep, const struct recording *recording);
void sweep_conclude(const struct sweep *sweep, struct saturation *saturation);

#endif /* GATE_SWEEP_H */
