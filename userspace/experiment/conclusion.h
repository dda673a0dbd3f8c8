/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What an experiment shows. Documentation/commands/experiment.rst gives the rules. */
#ifndef EXPERIMENT_CONCLUSION_H
#define EXPERIMENT_CONCLUSION_H

#include "experiment/experiment.h"

/* Of the hypothesis. */
enum standing {
	STANDING_INCONCLUSIVE,
	STANDING_SUPPORTED,
	STANDING_REFUTED,
};

/* How one prediction fared. */
enum fate {
	FATE_UNKNOWN, /* there is no interval */
	FATE_AS_PREDICTED,
	FATE_UNCLEAR,
	FATE_CONTRARY,
};

struct tested {
	struct effect effect;
	enum fate fate;
};

struct level_conclusion {
	enum standing outcome;
	char reason[NOTE_BYTES];
	struct tested result, negative, mediator[2 * PLAN_MAX_ITEMS];
	struct effect noise; /* in the outcome, from the control to itself */
	struct effect overhead; /* in wall time, from the bare arm to the control */
	struct effect response[PLAN_MAX_ITEMS]; /* in the outcome, from no delay to each */
};

struct conclusion {
	enum standing outcome;
	char reason[2 * NOTE_BYTES];
	struct level_conclusion level[PLAN_MAX_ITEMS];
};

const char *standing_name(enum standing outcome);
void conclusion_draw(const struct experiment *experiment, struct conclusion *conclusion);

#endif /* EXPERIMENT_CONCLUSION_H */
