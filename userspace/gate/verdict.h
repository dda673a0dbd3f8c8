/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The gate's whole result for one run: verdict, findings, limit and checklist. */
#ifndef GATE_VERDICT_H
#define GATE_VERDICT_H

#include "gate/baseline.h"
#include "gate/measured.h"
#include "gate/miss.h"
#include "gate/resources.h"
#include "gate/suspects.h"
#include "gate/sweep.h"

#define QUESTION_COUNT 24
#define ANSWER_BYTES 2560

enum outcome {
	OUTCOME_PASS,
	OUTCOME_CONDITIONAL,
	OUTCOME_FAIL,
};

struct finding_state {
	bool raised;
	bool waived;
	char text[ANSWER_BYTES];
};

enum waiver_status {
	WAIVER_APPLIED,
	WAIVER_UNUSED,
	WAIVER_VOID,
};

struct waiver_state {
	const struct waiver *waiver;
	enum waiver_status status;
	char why[160];
};

enum answer_source {
	SOURCE_MEASURED,
	SOURCE_DECLARED,
	SOURCE_PROVED,
	SOURCE_NOT_APPLICABLE,
	SOURCE_MISSING,
};

struct question {
	const char *topic;
	const char *text;
	enum answer_source source;
	char answer[ANSWER_BYTES];
};

/* How to judge. */
struct judging {
	const struct sweep *sweep; /* or NULL */
	const struct run *baseline; /* or NULL; it has passed baseline_check() */
	/* With no counter block, the figures, and what the device's path says of them; or NULL. */
	const struct benchmark *benchmark;
	const struct path_evidence *path;
	bool is_sweep_step; /* the run is that sweep's last step */
	bool strict; /* nothing may have been chosen after the run */
	unsigned int date; /* on which the waivers are judged */
};

struct verdict {
	struct judging judging;
	struct run run;
	struct miss miss;
	struct attribution attribution;
	struct cause causes[LIMIT_COUNT];
	struct suspects suspects;
	struct resource resources[RESOURCE_COUNT];
	struct efficiency efficiency[EFFICIENCY_COUNT];
	struct saturation saturation;
	struct baseline baseline;
	struct waiver_state waivers[CONTRACT_MAX_WAIVERS]; /* in the contract's order */
	struct finding_state findings[FINDING_COUNT];
	struct question questions[QUESTION_COUNT];
	enum outcome outcome;
	char next_step[NOTE_BYTES];
};

/* "pass", "conditional" or "fail"; and the same as a heading. */
const char *outcome_name(enum outcome outcome);
const char *outcome_title(enum outcome outcome);

/* The verdict points into @contract, @recording and the sweep. */
void verdict_reach(const struct contract *contract, const struct recording *recording,
		   struct judging judging, struct verdict *verdict);

#endif /* GATE_VERDICT_H */
