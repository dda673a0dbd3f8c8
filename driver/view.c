// SPDX-License-Identifier: GPL-2.0-only
#include <linux/ktime.h>

#include "compat.h"
#include "sizing.h"
#include "view.h"

#define SHARE_NS (10 * NSEC_PER_MSEC)
#define UNLOADED_SAMPLES_MIN 1000

int pev_view_init(struct pev_view *view, struct pev_block *block)
{
	view->block = block;
	mutex_init(&view->mutex);
	return pev_reader_add(block, &view->reader);
}

void pev_view_destroy(struct pev_view *view)
{
	pev_reader_remove(view->block, &view->reader);
	mutex_destroy(&view->mutex);
}

static int view_snapshot(struct pev_view *view)
{
	int err = pev_block_snapshot(view->block, &view->reader, &view->latest);

	view->expires_ns = ktime_get_ns() + SHARE_NS;
	view->valid = !err;
	if (err)
		return err;
	/* An epoch starts from cleared counters. */
	if (view->epoch != view->latest.epoch) {
		view->epoch = view->latest.epoch;
		memset(view->base, 0, sizeof(view->base));
		pev_peaks_reset(view->peaks);
	}
	pev_peaks_fold(view->peaks, view->latest.value);
	return 0;
}

/* Called once for a value, so that all its terms come from one snapshot. */
static bool view_refresh(struct pev_view *view)
{
	lockdep_assert_held(&view->mutex);
	if (ktime_get_ns() >= view->expires_ns)
		view_snapshot(view);
	return view->valid;
}

int pev_view_rebase(struct pev_view *view)
{
	int err = view_snapshot(view);

	if (err)
		return err;
	memcpy(view->base, view->latest.value, sizeof(view->base));
	pev_peaks_reset(view->peaks);
	view->expires_ns = 0;
	return 0;
}

static bool view_total(const struct pev_view *view, unsigned int id, u64 *total)
{
	*total = view->latest.value[id] - view->base[id];
	return test_bit(id, view->block->present) && view->latest.value[id] != U64_MAX;
}

/* Like the block's own clear, a baseline leaves requests in flight counted as issued. */
static u64 view_in_flight(const struct pev_view *view, unsigned int id)
{
	const u64 *base = view->base;

	if (base[PERF_EVIDENCE_REQUESTS_ISSUED] <= base[PERF_EVIDENCE_REQUESTS_RETIRED])
		return 0;
	if (id == PERF_EVIDENCE_REQUESTS_ISSUED)
		return base[id] - base[PERF_EVIDENCE_REQUESTS_RETIRED];
	if (id == PERF_EVIDENCE_BYTES_ISSUED && base[id] > base[PERF_EVIDENCE_BYTES_RETIRED])
		return base[id] - base[PERF_EVIDENCE_BYTES_RETIRED];
	return 0;
}

static bool view_level(const struct pev_view *view, unsigned int id, u64 *value)
{
	u64 windows = view->latest.value[PERF_EVIDENCE_WINDOWS];

	*value = view->latest.value[id];
	if (id != PERF_EVIDENCE_WINDOW_MEAN_CURRENT && id != PERF_EVIDENCE_WINDOW_MEAN_PREVIOUS)
		return true;
	*value = (*value + BIT(PERF_EVIDENCE_MEAN_SHIFT - 1)) >> PERF_EVIDENCE_MEAN_SHIFT;
	return windows >= (id == PERF_EVIDENCE_WINDOW_MEAN_CURRENT ? 1 : 2);
}

bool pev_view_counter(struct pev_view *view, unsigned int id, u64 *value)
{
	if (!test_bit(id, view->block->present) || !view_refresh(view))
		return false;
	if (pev_counters[id].kind == PERF_EVIDENCE_KIND_LEVEL)
		return view_level(view, id, value);
	if (pev_counter_is_peak(id)) {
		*value = view->peaks[id];
		/* No round trip takes no time, so a longest of 0 means that none was timed. */
		return *value != U64_MAX && (*value || id != PERF_EVIDENCE_RTT_MAX);
	}
	if (!view_total(view, id, value))
		return false;
	*value += view_in_flight(view, id);
	return true;
}

bool pev_view_epoch(struct pev_view *view, u64 *value)
{
	if (!view_refresh(view))
		return false;
	*value = view->epoch;
	return true;
}

bool pev_view_occupancy_mean(struct pev_view *view, u64 *value)
{
	return pev_view_counter(view, PERF_EVIDENCE_WINDOW_MEAN_CURRENT, value);
}

/* Sets the first two terms of @ratio, over and under, to the unloaded round trip in seconds. */
static bool view_round_trip(const struct pev_view *view, struct pev_ratio *ratio)
{
	ratio->over[1] = 1;
	ratio->under[1] = view->block->identity.info.clock_hz;
	return view_total(view, PERF_EVIDENCE_RTT_UNLOADED_SUM, &ratio->over[0]) &&
	       view_total(view, PERF_EVIDENCE_RTT_UNLOADED_COUNT, &ratio->under[0]) &&
	       ratio->under[0] >= UNLOADED_SAMPLES_MIN;
}

static bool view_issued(const struct pev_view *view, u64 *bytes, u64 *requests)
{
	return view_total(view, PERF_EVIDENCE_BYTES_ISSUED, bytes) &&
	       view_total(view, PERF_EVIDENCE_REQUESTS_ISSUED, requests);
}

/* A request that is all overhead, such as a descriptor fetch, is in no bucket of the histogram. */
static bool view_drop_overhead(const struct pev_view *view, u64 *bytes, u64 *requests)
{
	u64 overhead, bucket;

	if (!test_bit(PERF_EVIDENCE_READ_OVERHEAD_BYTES, view->block->present))
		return true;
	if (!view_total(view, PERF_EVIDENCE_READ_OVERHEAD_BYTES, &overhead) || overhead > *bytes)
		return false;
	if (!overhead)
		return true;
	*bytes -= overhead;
	*requests = 0;
	for (unsigned int i = 0; i < PERF_EVIDENCE_SIZE_BUCKETS; i++) {
		if (!view_total(view, PERF_EVIDENCE_READ_SIZE_32 + i, &bucket))
			return false;
		*requests += bucket;
	}
	return true;
}

bool pev_view_observed_rtt_ns(struct pev_view *view, u64 *value)
{
	struct pev_ratio ratio = { .over[2] = NSEC_PER_SEC, .under[2] = 1 };

	return view_refresh(view) && view_round_trip(view, &ratio) &&
	       !pev_ratio_round_closest(&ratio, value);
}

bool pev_view_request_bytes_mean(struct pev_view *view, u64 *value)
{
	struct pev_ratio ratio = { { 1, 1, 1 }, { 1, 1, 1 } };

	return view_refresh(view) && view_issued(view, &ratio.over[0], &ratio.under[0]) &&
	       view_drop_overhead(view, &ratio.over[0], &ratio.under[0]) &&
	       !pev_ratio_round_closest(&ratio, value);
}

/* Config space that cannot be read leaves every limit unknown. */
static struct pev_limits view_limits(struct pev_view *view)
{
	struct pev_limits limits;

	pev_config_limits(view->block, &limits);
	return limits;
}

bool pev_view_usable_tags(struct pev_view *view, u64 *value)
{
	*value = view_limits(view).usable_tags;
	return *value;
}

bool pev_view_negotiated_payload_bytes(struct pev_view *view, u64 *value)
{
	*value = view_limits(view).mps_bytes;
	return *value;
}

bool pev_view_max_read_request_bytes(struct pev_view *view, u64 *value)
{
	*value = view_limits(view).mrrs_bytes;
	return *value;
}

bool pev_view_payload_is_zero(struct pev_view *view, u64 *value)
{
	*value = !view_limits(view).mps_bytes;
	return true;
}

/* From the raw sums, not from the rounded means that their files show. */
static bool view_tags(const struct pev_view *view, u64 bytes, u64 requests, u64 *tags)
{
	struct pev_ratio ratio = { .over[2] = requests, .under[2] = bytes };

	if (!view_round_trip(view, &ratio))
		return false;
	ratio.over[1] = (u64)view->target_mb_s * MEGA;
	return !pev_ratio_round_up(&ratio, tags);
}

bool pev_view_required_tags(struct pev_view *view, u64 *value)
{
	u64 bytes, requests;

	return view_refresh(view) && view_issued(view, &bytes, &requests) &&
	       view_tags(view, bytes, requests, value);
}

bool pev_view_required_tags_at_mps(struct pev_view *view, u64 *value)
{
	return view_refresh(view) && view_tags(view, view_limits(view).mps_bytes, 1, value);
}

static bool view_undersized(struct pev_view *view, pev_view_fn *required_tags, u64 *value)
{
	u64 required, usable;

	if (!required_tags(view, &required) || !pev_view_usable_tags(view, &usable))
		return false;
	*value = required > usable;
	return true;
}

bool pev_view_undersized(struct pev_view *view, u64 *value)
{
	return view_undersized(view, pev_view_required_tags, value);
}

bool pev_view_undersized_at_mps(struct pev_view *view, u64 *value)
{
	return view_undersized(view, pev_view_required_tags_at_mps, value);
}
