/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each possible limit in words: what the counters say of it, and how to test it. */
#ifndef GATE_CAUSES_H
#define GATE_CAUSES_H

#include "gate/run.h"
#include "gate/attribution.h"

enum cause_status {
	CAUSE_POSSIBLE, /* the evidence cannot exclude it; zero claims nothing */
	CAUSE_RULED_OUT, /* relaxing it would not raise the rate */
	CAUSE_WOULD_HELP, /* it is not to blame, but relaxing it would */
	CAUSE_NAMED,
};

struct cause {
	enum cause_status status;
	char why[NOTE_BYTES];
	/* Its term in the contract and on the device; empty where there is none. */
	char declared[64];
	char deployed[64];
	const struct hop *hop; /* the function behind it, in the recording, or NULL */
	const char *experiment; /* the one change that would confirm it */
};

/* For people, and for JSON. */
const char *cause_status_name(enum cause_status status);
const char *cause_status_id(enum cause_status status);

/* Fills in @causes, by limit. */
void causes_explain(const struct run *run, const struct attribution *attribution,
		    struct cause causes[LIMIT_COUNT]);

#endif /* GATE_CAUSES_H */
