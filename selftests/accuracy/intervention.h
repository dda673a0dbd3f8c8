/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What really limits a device, found by changing the model and running it again.
 * The gate's arithmetic plays no part.
 */
#ifndef ACCURACY_INTERVENTION_H
#define ACCURACY_INTERVENTION_H

#include "refdev/measure.h"

enum cause {
	CAUSE_LINK,
	CAUSE_LINK_ERRORS,
	CAUSE_REQUEST_SIZE,
	CAUSE_ROUND_TRIP,
	CAUSE_TAG_LIMIT,
	CAUSE_TAG_POOL,
	CAUSE_WORK_SUPPLY,
	CAUSE_CREDITS,
	CAUSE_COMPLETION_BUFFER,
	CAUSE_HOST_BACKPRESSURE,
	CAUSE_DEVICE_SINK,
	CAUSE_COMPLETER,
	CAUSE_UNEXPLAINED, /* the throttle that no tap sees */
	CAUSE_COUNT
};

/* The gate's id for each. */
extern const char *const cause_names[CAUSE_COUNT];

/* Relaxes one limit twofold, and nothing else. Returns false if @device has no such limit. */
bool intervention_relax(struct settings *device, enum cause cause);

/* The rates of @device, measured as finely as the interventions need. */
struct rates intervention_measure(struct model *model, const struct settings *device);

/*
 * The true limits, a bit for each: those that raise @baseline, the device's useful
 * rate, by 2% when relaxed, and any two of the others that do so together.
 */
unsigned int intervention_find_truth(struct model *model, const struct settings *device,
				     double baseline);

#endif /* ACCURACY_INTERVENTION_H */
