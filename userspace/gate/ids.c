// SPDX-License-Identifier: GPL-2.0-or-later
#include "gate/ids.h"

const char *limit_name(enum limit limit)
{
	static const char *const names[LIMIT_COUNT] = {
		[LIMIT_DEVICE_SINK] = "device_sink",
		[LIMIT_LINK] = "link",
		[LIMIT_LINK_ERRORS] = "link_errors",
		[LIMIT_COMPLETER] = "completer",
		[LIMIT_REQUEST_SIZE] = "request_size",
		[LIMIT_ROUND_TRIP] = "round_trip",
		[LIMIT_TAG_LIMIT] = "tag_limit",
		[LIMIT_TAG_POOL] = "tag_pool",
		[LIMIT_HOST_BACKPRESSURE] = "host_backpressure",
		[LIMIT_WORK_SUPPLY] = "work_supply",
		[LIMIT_CREDITS] = "credits",
		[LIMIT_COMPLETION_BUFFER] = "completion_buffer",
		[LIMIT_UNEXPLAINED] = "unexplained",
	};

	return names[limit];
}

const char *finding_name(enum finding finding)
{
	static const char *const names[FINDING_COUNT] = {
		[FINDING_INVALID_EVIDENCE] = "invalid_evidence",
		[FINDING_WRONG_WORKLOAD] = "wrong_workload",
		[FINDING_NOT_STEADY] = "not_steady",
		[FINDING_TARGET_MISSED] = "target_missed",
		[FINDING_INCONCLUSIVE] = "inconclusive",
		[FINDING_MISSING_EVIDENCE] = "missing_evidence",
		[FINDING_NO_MARGIN] = "no_margin",
		[FINDING_HEADROOM_UNPROVEN] = "headroom_unproven",
	};

	return names[finding];
}

bool limit_is_waivable(enum limit limit)
{
	return limit != LIMIT_NONE && limit != LIMIT_UNEXPLAINED;
}

bool finding_is_waivable(enum finding finding)
{
	return finding == FINDING_MISSING_EVIDENCE || finding == FINDING_NO_MARGIN ||
	       finding == FINDING_HEADROOM_UNPROVEN;
}
