// SPDX-License-Identifier: GPL-2.0-or-later
#include "expected.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define C(ID) (e->running[PERF_EVIDENCE_##ID])
#define TAP(id, ID, name, tap, ...) PERF_EVIDENCE_TAP_##tap,

static const uint32_t tap_of[] = { PERF_EVIDENCE_COUNTER_TABLE(TAP) };

static void restart_peaks(struct expected *e)
{
	C(OCCUPANCY_MAX) = 0;
	C(STUCK_MAX) = 0;
	C(RTT_MAX) = 0;
	C(RTT_MIN) = UINT64_MAX;
}

void expected_init(struct expected *e, uint32_t taps, uint16_t pool)
{
	*e = (struct expected){ .taps = taps, .pool = pool };
	restart_peaks(e);
}

static void clear(struct expected *e)
{
	uint64_t requests = C(REQUESTS_ISSUED) - C(REQUESTS_RETIRED);
	uint64_t bytes = C(BYTES_ISSUED) - C(BYTES_RETIRED);

	memset(e->running, 0, sizeof(e->running));
	restart_peaks(e);
	e->window_sum = 0;
	C(REQUESTS_ISSUED) = requests;
	C(BYTES_ISSUED) = bytes;
}

static void snapshot(struct expected *e, const struct block_taps *t)
{
	int64_t previous = C(WINDOW_MEAN_PREVIOUS), current = C(WINDOW_MEAN_CURRENT);

	C(OCCUPANCY) = t->occupancy;
	C(OCCUPANCY_MAX) = MAX(C(OCCUPANCY_MAX), t->occupancy);
	C(CREDITS_NPH) = t->credits_nph;
	C(CREDITS_PH) = t->credits_ph;
	C(CREDITS_PD) = t->credits_pd;
	C(STEADY) = C(WINDOWS) == 2 && previous && current &&
		    llabs(previous - current) <= 2 << PERF_EVIDENCE_MEAN_SHIFT;
	for (int id = 0; id < PERF_EVIDENCE_NR_COUNTERS; id++)
		e->latched[id] = e->taps & tap_of[id] ? e->running[id] : 0;
}

/* Returns the overhead bytes. */
static int count_size(const struct expected *e, uint64_t *buckets, int bytes, int overhead)
{
	int bucket = 0;

	overhead = e->taps & PERF_EVIDENCE_TAP_OVERHEAD ? MIN(overhead, bytes) : 0;
	while (bucket < PERF_EVIDENCE_SIZE_BUCKETS - 1 && bytes - overhead > 32 << bucket)
		bucket++;
	buckets[bucket] += bytes > overhead;
	return overhead;
}

static void count_transfers(struct expected *e, const struct block_taps *t)
{
	if (t->issue) {
		C(ISSUE_CYCLES)++;
		C(REQUESTS_ISSUED)++;
		C(BYTES_ISSUED) += t->issue_bytes;
		C(READ_OVERHEAD_BYTES) +=
			count_size(e, &C(READ_SIZE_32), t->issue_bytes, t->issue_overhead_bytes);
	}
	if (t->write) {
		C(WRITE_CYCLES)++;
		C(WRITES_ISSUED)++;
		C(BYTES_WRITTEN) += t->write_bytes;
		C(WRITE_OVERHEAD_BYTES) +=
			count_size(e, &C(WRITE_SIZE_32), t->write_bytes, t->write_overhead_bytes);
	}
	C(REQUESTS_RETIRED) += t->retires;
	for (int lane = 0; lane < t->retires; lane++)
		C(BYTES_RETIRED) += t->retire_bytes[lane];
	C(COMPLETIONS) += t->completions;
	C(COMPLETIONS_FAILED) += t->completions_failed;
	C(REPLAY_RX_BYTES) += t->replay_rx_bytes;
	C(REPLAY_TX_BYTES) += t->replay_tx_bytes;
	C(DROPS) += t->drops;
}

static void count_stalls(struct expected *e, const struct block_taps *t)
{
	int reads = t->stall_no_tag + t->stall_no_credit + t->stall_no_work + t->stall_host;
	int writes = 0;

	if (e->taps & PERF_EVIDENCE_TAP_BUFFER)
		reads += t->stall_no_buffer;
	if (e->taps & PERF_EVIDENCE_TAP_WRITES)
		writes = t->write_stall_no_credit + t->write_stall_no_work + t->write_stall_host;
	C(STALL_OVERLAP) += reads > 1 || writes > 1;
	C(STALL_WHILE_ISSUING) += (reads && t->issue) || (writes && t->write);
	C(STALL_NO_TAG) += t->stall_no_tag;
	C(STALL_NO_CREDIT) += t->stall_no_credit;
	C(STALL_NO_WORK) += t->stall_no_work;
	C(STALL_HOST) += t->stall_host;
	C(STALL_NO_BUFFER) += t->stall_no_buffer;
	C(WRITE_STALL_NO_CREDIT) += t->write_stall_no_credit;
	C(WRITE_STALL_NO_WORK) += t->write_stall_no_work;
	C(WRITE_STALL_HOST) += t->write_stall_host;
	C(CREDIT_WAIT_NPH) += t->credit_wait_nph;
	C(CREDIT_WAIT_PH) += t->credit_wait_ph;
	C(CREDIT_WAIT_PD) += t->credit_wait_pd;
	C(COMPLETIONS_HELD) += t->completions_held;
}

static void count_progress(struct expected *e, const struct block_taps *t)
{
	bool waiting = t->occupancy || !t->stall_no_work;
	bool moving = t->issue || t->retires;

	if (e->taps & PERF_EVIDENCE_TAP_WRITES) {
		waiting |= !t->write_stall_no_work;
		moving |= t->write;
	}
	if (e->taps & PERF_EVIDENCE_TAP_ARRIVALS)
		moving |= t->completion_beat;
	e->stuck = waiting && !moving ? e->stuck + 1 : 0;
	C(STUCK_MAX) = MAX(C(STUCK_MAX), e->stuck);
	C(READ_BUSY) += t->occupancy > 0;
	C(COMPLETION_CYCLES) += t->completion_beat;
	C(ENGINE_FULL) += t->engine_full;
}

static void count_pool(struct expected *e, const struct block_taps *t)
{
	C(OCCUPANCY_SAMPLES)++;
	C(OCCUPANCY_ACCUM) += t->occupancy;
	C(OCCUPANCY_MAX) = MAX(C(OCCUPANCY_MAX), t->occupancy);
	C(OCCUPANCY_OVER_POOL) += t->occupancy > e->pool;
	C(POOL_FULL) += t->occupancy >= MIN(e->pool, t->tag_limit);
	e->window_sum += t->occupancy;
	if (C(OCCUPANCY_SAMPLES) % WINDOW_CYCLES)
		return;
	C(WINDOWS) = MIN(C(WINDOWS) + 1, 2);
	C(WINDOW_MEAN_PREVIOUS) = C(WINDOW_MEAN_CURRENT);
	C(WINDOW_MEAN_CURRENT) = (e->window_sum << PERF_EVIDENCE_MEAN_SHIFT) / WINDOW_CYCLES;
	e->window_sum = 0;
}

static void count_round_trip(struct expected *e, const struct block_taps *t)
{
	uint64_t trip = e->now - e->followed_since;

	for (int lane = 0; lane < t->retires; lane++) {
		if (!e->following || t->retire_tag[lane] != e->followed_tag)
			continue;
		e->following = false;
		C(RTT_COUNT)++;
		C(RTT_SUM) += trip;
		C(RTT_MIN) = MIN(C(RTT_MIN), trip);
		C(RTT_MAX) = MAX(C(RTT_MAX), trip);
		C(RTT_UNLOADED_COUNT) += e->followed_is_unloaded;
		C(RTT_UNLOADED_SUM) += e->followed_is_unloaded ? trip : 0;
	}
	if (t->issue && !e->following) {
		e->following = true;
		e->followed_tag = t->issue_tag;
		e->followed_since = e->now;
		e->followed_is_unloaded = t->occupancy == t->retires;
	}
}

void expected_step(struct expected *e, const struct block_taps *t, uint32_t command)
{
	if (command & SNAPSHOT) {
		snapshot(e, t);
		if (command & RESTART_PEAKS)
			restart_peaks(e);
	}
	if (command & CLEAR)
		clear(e);
	C(CYCLES)++;
	count_transfers(e, t);
	count_stalls(e, t);
	count_progress(e, t);
	count_pool(e, t);
	count_round_trip(e, t);
	e->now++;
}
