// SPDX-License-Identifier: GPL-2.0-or-later
#include "gate/inferred.h"

#define NO_WORK (PERF_EVIDENCE_FLAG_INFERRED_NO_WORK | PERF_EVIDENCE_FLAG_INFERRED_WRITE_NO_WORK)
#define HOST (PERF_EVIDENCE_FLAG_INFERRED_HOST | PERF_EVIDENCE_FLAG_INFERRED_WRITE_HOST)
#define NO_CREDIT \
	(PERF_EVIDENCE_FLAG_INFERRED_NO_CREDIT | PERF_EVIDENCE_FLAG_INFERRED_WRITE_NO_CREDIT)
/* A bus that shows no TLPs has a bridge behind it, with tags of its own. */
#define BRIDGE PERF_EVIDENCE_FLAG_INFERRED_COMPLETIONS

/* With one of @flags, and no tap @unless, the stalls of @limit count for @looks_like. */
static const struct disguise {
	enum limit limit, looks_like;
	uint32_t flags, unless;
} disguises[] = {
	{ LIMIT_ENGINE, LIMIT_WORK_SUPPLY, NO_WORK, PERF_EVIDENCE_TAP_ENGINE },
	{ LIMIT_WORK_SUPPLY, LIMIT_HOST_BACKPRESSURE, HOST, 0 },
	{ LIMIT_ENGINE, LIMIT_HOST_BACKPRESSURE, HOST, PERF_EVIDENCE_TAP_ENGINE },
	{ LIMIT_CREDITS, LIMIT_WORK_SUPPLY, NO_CREDIT, PERF_EVIDENCE_TAP_CREDIT_WAITS },
	{ LIMIT_CREDITS, LIMIT_ENGINE, NO_CREDIT, PERF_EVIDENCE_TAP_CREDIT_WAITS },
	{ LIMIT_CREDITS, LIMIT_HOST_BACKPRESSURE, NO_CREDIT, PERF_EVIDENCE_TAP_CREDIT_WAITS },
	{ LIMIT_TAG_POOL, LIMIT_HOST_BACKPRESSURE, BRIDGE, 0 },
	{ LIMIT_TAG_LIMIT, LIMIT_HOST_BACKPRESSURE, BRIDGE, 0 },
	{ LIMIT_ROUND_TRIP, LIMIT_HOST_BACKPRESSURE, BRIDGE, 0 },
};

static bool applies(const struct disguise *disguise, const struct run *run)
{
	const struct measurement *m = &run->seen.measurement;

	return run->seen.recording->facts.inferred & disguise->flags &&
	       !(disguise->unless && span_has_tap(&m->span, disguise->unless)) &&
	       (m->reads.active || !limit_table[disguise->limit].needs_reads);
}

void inferred_reopen(const struct run *run, struct cause causes[LIMIT_COUNT])
{
	bool was_open[LIMIT_COUNT];

	for (enum limit limit = 0; limit < LIMIT_COUNT; limit++)
		was_open[limit] = causes[limit].status != CAUSE_RULED_OUT;
	for (const struct disguise *at = disguises; at < disguises + ARRAY_SIZE(disguises); at++) {
		struct cause *cause = &causes[at->limit];

		if (cause->status != CAUSE_RULED_OUT || !was_open[at->looks_like] ||
		    !applies(at, run))
			continue;
		cause->status = CAUSE_POSSIBLE;
		TEXT_ADD(cause->why, "; but on this bus it would look like %s",
			 limit_name(at->looks_like));
	}
	if (was_open[LIMIT_WORK_SUPPLY] && applies(&disguises[0], run))
		TEXT_ADD(causes[LIMIT_WORK_SUPPLY].why,
			 "; connect the monitor's pending wires to tell that from engine");
}
