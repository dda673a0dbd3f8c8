/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The names of limits and findings. Scripts and waivers rely on them. */
#ifndef GATE_IDS_H
#define GATE_IDS_H

#include "base/util.h"

enum limit {
	LIMIT_NONE,
	LIMIT_DEVICE_SINK,
	LIMIT_LINK,
	LIMIT_LINK_ERRORS,
	LIMIT_COMPLETER,
	LIMIT_REQUEST_SIZE,
	LIMIT_ROUND_TRIP,
	LIMIT_TAG_LIMIT,
	LIMIT_TAG_POOL,
	LIMIT_HOST_BACKPRESSURE,
	LIMIT_WORK_SUPPLY,
	LIMIT_CREDITS,
	LIMIT_COMPLETION_BUFFER,
	LIMIT_UNEXPLAINED,
	LIMIT_COUNT,
};

/* Worst first. */
enum finding {
	FINDING_INVALID_EVIDENCE,
	FINDING_WRONG_WORKLOAD,
	FINDING_NOT_STEADY,
	FINDING_TARGET_MISSED,
	FINDING_INCONCLUSIVE,
	FINDING_MISSING_EVIDENCE,
	FINDING_NO_MARGIN,
	FINDING_HEADROOM_UNPROVEN,
	FINDING_COUNT,
};

/* NULL for LIMIT_NONE. */
const char *limit_name(enum limit limit);
const char *finding_name(enum finding finding);

/* Whether a waiver may bear the name of this limit or finding. */
bool limit_is_waivable(enum limit limit);
bool finding_is_waivable(enum finding finding);

#endif /* GATE_IDS_H */
