/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The one reader behind sysfs: totals since a baseline, and what follows from them.
 * Everyone shares a snapshot for 10 ms, which bounds both the traffic that an
 * ordinary user can cause and how finely they can watch other people's.
 */
#ifndef PEV_VIEW_H
#define PEV_VIEW_H

#include "core.h"

struct pev_view {
	struct pev_block *block;
	struct pev_reader reader;

	struct mutex mutex; /* guards the rest */
	u32 target_mb_s; /* 0 if there is none */
	u64 expires_ns;
	bool valid; /* @latest is a reading */
	struct perf_evidence_snapshot latest;
	u64 epoch; /* of @base and @peaks */
	u64 base[PEV_COUNTERS];
	u64 peaks[PEV_COUNTERS];
};

int pev_view_init(struct pev_view *view, struct pev_block *block);
void pev_view_destroy(struct pev_view *view);

/* The rest need the view's mutex. */

/* Moves the baseline to now. The hardware and other readers are not affected. */
int pev_view_rebase(struct pev_view *view);

/* Each of these returns whether its value is known. */
typedef bool pev_view_fn(struct pev_view *view, u64 *value);

bool pev_view_counter(struct pev_view *view, unsigned int id, u64 *value);
pev_view_fn pev_view_epoch;
pev_view_fn pev_view_occupancy_mean;
pev_view_fn pev_view_observed_rtt_ns;
pev_view_fn pev_view_request_bytes_mean;
pev_view_fn pev_view_usable_tags;
pev_view_fn pev_view_negotiated_payload_bytes;
pev_view_fn pev_view_max_read_request_bytes;
pev_view_fn pev_view_payload_is_zero;
pev_view_fn pev_view_required_tags;
pev_view_fn pev_view_required_tags_at_mps;
pev_view_fn pev_view_undersized;
pev_view_fn pev_view_undersized_at_mps;

#endif /* PEV_VIEW_H */
