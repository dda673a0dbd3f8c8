/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What really limits a device, found by changing the model and running it again.
 * The gate's arithmetic plays no part.
 */
#ifndef ACCURACY_INTERVENTION_H
#define ACCURACY_INTERVENTION_H

#include "trial.h"

#define INTERVENTION_TRUE_GAIN 1.02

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
	CAUSE_ENGINE,
	CAUSE_DESCRIPTORS,
	CAUSE_COUNT,
	/* What a judge may answer instead. Neither is ever true. */
	CAUSE_UNEXPLAINED = CAUSE_COUNT,
	CAUSE_NONE,
	CAUSE_ANSWERS
};

/* The gate's id for each. */
extern const char *const cause_names[CAUSE_ANSWERS];

/*
 * Relaxes one limit twofold, and nothing else. Returns false if @device has no such limit.
 * A hang needs a slow_for_ns, to be halved.
 */
bool intervention_relax(struct settings *device, enum cause cause);

/* The rates of @device, measured as finely as the interventions need. */
struct rates intervention_measure(struct model *model, const struct settings *device);

struct truth {
	/*
	 * A bit for each cause that raises the useful rate by 2% when relaxed, and for any two
	 * of the others that do so together.
	 */
	unsigned int causes;
	double gain[CAUSE_COUNT]; /* the factor on that rate, of each alone */
};

/* An untidy trial is run again for its whole length, and the mean rates are compared. */
struct truth intervention_find_truth(struct model *model, const struct trial *trial);

#endif /* ACCURACY_INTERVENTION_H */
