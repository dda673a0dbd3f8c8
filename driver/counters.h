/* SPDX-License-Identifier: GPL-2.0-only */
/* The table of counters, and the rules for combining peaks. */
#ifndef PEV_COUNTERS_H
#define PEV_COUNTERS_H

#include <linux/bitmap.h>
#include <linux/types.h>

#include "perf_evidence.h"

#define PEV_COUNTERS PERF_EVIDENCE_NR_COUNTERS

struct pev_counter {
	const char *name;
	const char *unit;
	enum perf_evidence_tap tap;
	enum perf_evidence_kind kind;
};

extern const struct pev_counter pev_counters[PEV_COUNTERS];

static inline bool pev_counter_is_peak(unsigned int id)
{
	return pev_counters[id].kind == PERF_EVIDENCE_KIND_MAX ||
	       pev_counters[id].kind == PERF_EVIDENCE_KIND_MIN;
}

/* These take arrays indexed by counter id, and touch only the peaks in them. */
void pev_peaks_reset(u64 *peaks);
void pev_peaks_fold(u64 *peaks, const u64 *from);

#endif /* PEV_COUNTERS_H */
