/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One recording's observation, held against a contract. The verdict is built on this. */
#ifndef GATE_RUN_H
#define GATE_RUN_H

#include "gate/derivation.h"
#include "gate/target.h"
#include "gate/workload.h"

struct run {
	const struct contract *contract;
	struct observation seen;
	struct workload_match workload;
	struct derivation derivation;
	unsigned int target_count;
	struct target_result targets[CONTRACT_MAX_TARGETS]; /* the first is the rate */
	enum target_status status; /* the worst of theirs */
};

/* The run points into @contract and @recording. */
void run_examine(const struct contract *contract, const struct recording *recording,
		 struct run *run);

/* Sets the run's status from those of its targets. */
void run_conclude(struct run *run);

static inline const struct hop *run_device(const struct run *run)
{
	return &run->seen.recording->path.hop[0];
}

static inline const struct span *run_span(const struct run *run)
{
	return &run->seen.measurement.span;
}

/* On the contract's basis. */
static inline const struct rate *run_rate(const struct run *run)
{
	return &run->targets[0].rate;
}

/* The result for a key of [target], or NULL if the contract leaves it out. */
const struct target_result *run_target(const struct run *run, const char *key);
/* Of one of its targets. The rate is met only if each direction's share of it is. */
enum target_status run_target_status(const struct run *run, const struct target_result *result);
/* The rate over all of a run of which a window was chosen, less its idle ends; else NAN. */
double run_whole_rate(const struct run *run);
/* The most that the run surely keeps up, with each direction at its declared share. */
double run_proven_rate(const struct run *run);
/* Whether the traffic ended long before the recording, and nothing shows that it had finished. */
bool run_stopped_early(const struct run *run);
/* Whether the recording holds the hash of another contract. */
bool run_has_other_contract(const struct run *run);
/* The payload rates at which the tags, and the link, would be full; NAN if unknown. */
double run_tag_ceiling(const struct run *run);
double run_link_ceiling(const struct run *run);

#endif /* GATE_RUN_H */
