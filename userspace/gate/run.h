/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One recording, examined against a contract. The verdict is built on this. */
#ifndef GATE_RUN_H
#define GATE_RUN_H

#include "gate/derivation.h"
#include "gate/workload.h"
#include "measure/steadiness.h"

enum target_status {
	TARGET_UNJUDGED, /* the run was invalid or not steady */
	TARGET_MET,
	TARGET_MISSED,
	TARGET_INCONCLUSIVE,
};

struct run {
	const struct contract *contract;
	const struct recording *recording;
	struct notes problems; /* why the evidence is invalid */
	struct notes remarks;
	bool measured; /* if not, every figure that comes from a counter is NAN */
	struct steadiness steadiness;
	struct measurement measurement;
	struct workload_match workload;
	struct derivation derivation;
	/* On the contract's basis, with its 95% interval. */
	double rate, rate_low, rate_high;
	/* If a missing tap leaves the rate unknown, why; and the most that it can be. */
	const char *rate_unknown;
	double rate_at_most;
	enum target_status target;
};

/* The run points into @contract and @recording. */
void run_examine(const struct contract *contract, const struct recording *recording,
		 struct run *run);

static inline const struct hop *run_device(const struct run *run)
{
	return &run->recording->path.hop[0];
}

static inline const struct span *run_span(const struct run *run)
{
	return &run->steadiness.span;
}

/* The payload rates at which the tags, and the link, would be full; NAN if unknown. */
double run_tag_ceiling(const struct run *run);
double run_link_ceiling(const struct run *run);
/* Whether the contract declares writes that the block cannot see. */
bool run_writes_unseen(const struct run *run);

#endif /* GATE_RUN_H */
