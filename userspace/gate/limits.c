// SPDX-License-Identifier: GPL-2.0-or-later
#include "gate/limits.h"

#define LIMIT_ROW(ID, name, tap, needs_reads, experiment) \
	[LIMIT_##ID] = { #name, PERF_EVIDENCE_TAP_##tap, needs_reads, experiment },

const struct limit_info limit_table[LIMIT_COUNT] = {
	[LIMIT_UNEXPLAINED] = { "unexplained", PERF_EVIDENCE_TAP_BASIC, false,
				"run a load sweep, with a probe and every tap connected" },
	LIMITS(LIMIT_ROW)
};

const char *limit_name(enum limit limit)
{
	return limit_table[limit].name;
}

bool limit_is_waivable(enum limit limit)
{
	return limit != LIMIT_NONE && limit != LIMIT_UNEXPLAINED;
}
