/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What an experiment shows. Documentation/commands/experiment.rst gives the rules. */
#ifndef EXPERIMENT_CONCLUSION_H
#define EXPERIMENT_CONCLUSION_H

#include "experiment/experiment.h"

enum hypothesis_outcome {
	HYPOTHESIS_INCONCLUSIVE,
	HYPOTHESIS_SUPPORTED,
	HYPOTHESIS_REFUTED,
	HYPOTHESIS_DIFFERENT, /* a plain A/B has none, but may show that its arms differ */
};

/* How one prediction fared. */
enum match {
	MATCH_UNKNOWN, /* there is no interval */
	MATCH_AS_PREDICTED,
	MATCH_UNCLEAR,
	MATCH_CONTRARY,
};

struct tested {
	struct effect effect;
	enum match match;
};

struct level_conclusion {
	enum hypothesis_outcome outcome;
	char reason[NOTE_BYTES];
	unsigned int metric; /* of the result */
	struct tested result, negative, mediator[2 * PLAN_MAX_ITEMS];
	struct effect wall_time; /* from the control to the treatment */
	struct effect noise; /* in the outcome, from the control to itself */
	struct effect overhead; /* in wall time, from the bare arm to the control */
	struct effect response[PLAN_MAX_ITEMS]; /* in the outcome, from no delay to each */
};

struct conclusion {
	enum hypothesis_outcome outcome;
	char reason[2 * NOTE_BYTES];
	struct level_conclusion level[PLAN_MAX_ITEMS];
};

const char *hypothesis_outcome_name(enum hypothesis_outcome outcome);
void conclusion_draw(const struct experiment *experiment, struct conclusion *conclusion);

#endif /* EXPERIMENT_CONCLUSION_H */
