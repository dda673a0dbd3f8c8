// SPDX-License-Identifier: GPL-2.0-or-later
#include "gate/ids.h"

const char *finding_name(enum finding finding)
{
	static const char *const names[FINDING_COUNT] = {
		[FINDING_INVALID_EVIDENCE] = "invalid_evidence",
		[FINDING_CHOSEN_AFTERWARDS] = "chosen_afterwards",
		[FINDING_WRONG_WORKLOAD] = "wrong_workload",
		[FINDING_NOT_STEADY] = "not_steady",
		[FINDING_TARGET_MISSED] = "target_missed",
		[FINDING_INCONCLUSIVE] = "inconclusive",
		[FINDING_TRAFFIC_STOPPED] = "traffic_stopped",
		[FINDING_WORK_DROPPED] = "work_dropped",
		[FINDING_REGRESSED] = "regressed",
		[FINDING_MISSING_EVIDENCE] = "missing_evidence",
		[FINDING_NO_MARGIN] = "no_margin",
		[FINDING_HEADROOM_UNPROVEN] = "headroom_unproven",
	};

	return names[finding];
}

bool finding_is_waivable(enum finding finding)
{
	return finding > FINDING_INCONCLUSIVE;
}
