/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The names of findings. Scripts and waivers rely on them. */
#ifndef GATE_IDS_H
#define GATE_IDS_H

#include "base/util.h"

/* Worst first. */
enum finding {
	FINDING_INVALID_EVIDENCE,
	FINDING_CHOSEN_AFTERWARDS,
	FINDING_WRONG_WORKLOAD,
	FINDING_NOT_STEADY,
	FINDING_TARGET_MISSED,
	FINDING_INCONCLUSIVE,
	FINDING_TRAFFIC_STOPPED,
	FINDING_WORK_DROPPED,
	FINDING_REGRESSED,
	FINDING_MISSING_EVIDENCE,
	FINDING_NO_MARGIN,
	FINDING_HEADROOM_UNPROVEN,
	FINDING_COUNT,
};

const char *finding_name(enum finding finding);

/* Whether a waiver may bear the name of this finding. */
bool finding_is_waivable(enum finding finding);

#endif /* GATE_IDS_H */
