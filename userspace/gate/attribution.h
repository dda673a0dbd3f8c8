/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Names what limits a run. A slow link, host or sink fills the tag pool just as a
 * small pool does, so those are looked for before occupancy is believed.
 */
#ifndef GATE_ATTRIBUTION_H
#define GATE_ATTRIBUTION_H

#include "gate/contract.h"
#include "measure/observation.h"

struct attribution {
	unsigned int count;
	enum limit named[LIMIT_COUNT]; /* the first is the limit */
	bool needs_waiver[LIMIT_COUNT]; /* for a miss to be accepted */
	const struct measurement *shown_by[LIMIT_COUNT]; /* the run, or its slow or fast part */
	const char *unexplained_because; /* if the limit is LIMIT_UNEXPLAINED */
};

/* With no @contract, nothing was promised: no term has moved, and no rate falls short. */
void attribute(const struct observation *seen, const struct contract *contract,
	       struct attribution *attribution);
/* The same for one measurement. */
void attribute_measurement(const struct measurement *m, const struct contract *contract,
			   struct attribution *attribution);

/* LIMIT_NONE if the run was not attributed. */
enum limit attribution_limit(const struct attribution *attribution);
bool attribution_names(const struct attribution *attribution, enum limit limit);

#endif /* GATE_ATTRIBUTION_H */
