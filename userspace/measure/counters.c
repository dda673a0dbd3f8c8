// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>

#include "measure/counters.h"

#define COUNTER_ROW(id, ID, name, tap, kind, unit, meaning) \
	[id] = { #name, PERF_EVIDENCE_TAP_##tap, PERF_EVIDENCE_KIND_##kind, unit, meaning },
#define TAP_ROW(bit, ID, name, meaning) [bit] = { #name, meaning },

const struct counter_info counter_table[] = { PERF_EVIDENCE_COUNTER_TABLE(COUNTER_ROW) };
const struct tap_info tap_table[] = { PERF_EVIDENCE_TAP_TABLE(TAP_ROW) };
const unsigned int tap_count = ARRAY_SIZE(tap_table);

const struct inference inference_table[] = {
	{ PERF_EVIDENCE_FLAG_INFERRED_NO_TAG, PERF_EVIDENCE_STALL_NO_TAG },
	{ PERF_EVIDENCE_FLAG_INFERRED_NO_CREDIT, PERF_EVIDENCE_STALL_NO_CREDIT },
	{ PERF_EVIDENCE_FLAG_INFERRED_NO_WORK, PERF_EVIDENCE_STALL_NO_WORK },
	{ PERF_EVIDENCE_FLAG_INFERRED_HOST, PERF_EVIDENCE_STALL_HOST },
	{ PERF_EVIDENCE_FLAG_INFERRED_WRITE_NO_CREDIT, PERF_EVIDENCE_WRITE_STALL_NO_CREDIT },
	{ PERF_EVIDENCE_FLAG_INFERRED_WRITE_NO_WORK, PERF_EVIDENCE_WRITE_STALL_NO_WORK },
	{ PERF_EVIDENCE_FLAG_INFERRED_WRITE_HOST, PERF_EVIDENCE_WRITE_STALL_HOST },
	{ PERF_EVIDENCE_FLAG_INFERRED_COMPLETIONS, PERF_EVIDENCE_COMPLETIONS },
	{ PERF_EVIDENCE_FLAG_FAILURES_UNSEEN, PERF_EVIDENCE_COMPLETIONS_FAILED },
	{},
};

int counter_find(const char *name, unsigned int hint)
{
	for (unsigned int i = 0; i < PERF_EVIDENCE_NR_COUNTERS; i++) {
		unsigned int id = (hint + i) % PERF_EVIDENCE_NR_COUNTERS;

		if (!strcmp(name, counter_table[id].name))
			return (int)id;
	}
	return -1;
}
