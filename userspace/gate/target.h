/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a run met one target of its contract. */
#ifndef GATE_TARGET_H
#define GATE_TARGET_H

#include "gate/contract.h"
#include "measure/observation.h"

/* Worst last. */
enum target_status {
	TARGET_UNJUDGED, /* the run was invalid or too short */
	TARGET_MET,
	TARGET_INCONCLUSIVE,
	TARGET_NOT_SUSTAINED, /* the mean meets it, but the run drifts or ends beyond it */
	TARGET_MISSED,
};

struct target_result {
	struct target target;
	struct rate rate; /* its value, a rate or not; NAN if it is unknown */
	/* If a missing tap leaves the value unknown, why; and the best that it can be. */
	const char *unknown;
	double at_best;
	enum target_status status;
};

/* "met", "missed" and so on. */
const char *target_status_name(enum target_status status);

void target_judge(const struct observation *seen, const struct contract *contract,
		  double transfer_bytes, struct target target, struct target_result *result);
void rate_scale(struct rate *rate, double factor);
/* For a result whose figures are filled in. */
enum target_status target_status_of(const struct target_result *result);

#endif /* GATE_TARGET_H */
