// SPDX-License-Identifier: GPL-2.0-only
#include <linux/limits.h>
#include <linux/minmax.h>

#include "counters.h"

#define PEV_COUNTER(id, ID, name, tap, kind, unit, meaning) \
	[id] = { #name, unit, PERF_EVIDENCE_TAP_##tap, PERF_EVIDENCE_KIND_##kind },

const struct pev_counter pev_counters[PEV_COUNTERS] = { PERF_EVIDENCE_COUNTER_TABLE(PEV_COUNTER) };

void pev_peaks_reset(u64 *peaks)
{
	for (unsigned int id = 0; id < PEV_COUNTERS; id++) {
		if (pev_counters[id].kind == PERF_EVIDENCE_KIND_MAX)
			peaks[id] = 0;
		else if (pev_counters[id].kind == PERF_EVIDENCE_KIND_MIN)
			peaks[id] = U64_MAX;
	}
}

void pev_peaks_fold(u64 *peaks, const u64 *from)
{
	for (unsigned int id = 0; id < PEV_COUNTERS; id++) {
		if (pev_counters[id].kind == PERF_EVIDENCE_KIND_MAX)
			peaks[id] = max(peaks[id], from[id]);
		else if (pev_counters[id].kind == PERF_EVIDENCE_KIND_MIN)
			peaks[id] = min(peaks[id], from[id]);
	}
}
