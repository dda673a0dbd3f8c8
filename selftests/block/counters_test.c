// SPDX-License-Identifier: GPL-2.0-or-later
/* The block's behaviour, one case at a time. `mutations` names some of these tests. */
#include <kselftest_harness.h>

#include "access.h"

#define POOL 64
#define COUNTER(ID) block_counter(self->block, PERF_EVIDENCE_##ID)
#define REGISTER(ID) block_read32(self->block, PERF_EVIDENCE_REG_##ID)
#define TAPS(...) ((struct block_taps){ __VA_ARGS__ })

FIXTURE(rtl)
{
	struct block *block;
	struct block_taps taps;
};

static void feed(void *context, struct block_taps *taps)
{
	*taps = *(struct block_taps *)context;
}

FIXTURE_SETUP(rtl)
{
	self->block = block_new(BLOCK_ALL_TAPS, POOL, feed, &self->taps);
	ASSERT_NE(NULL, self->block);
}

FIXTURE_TEARDOWN(rtl)
{
	block_free(self->block);
}

/* Shows @taps for some cycles. Only their occupancy stays on afterwards. */
static void show(FIXTURE_DATA(rtl) * self, uint64_t cycles, struct block_taps taps)
{
	self->taps = taps;
	block_run(self->block, cycles);
	self->taps = TAPS(.occupancy = taps.occupancy);
}

static void window(FIXTURE_DATA(rtl) * self, uint16_t occupancy)
{
	show(self, WINDOW_CYCLES, TAPS(.occupancy = occupancy));
}

static void snapshot(FIXTURE_DATA(rtl) * self)
{
	block_command(self->block, SNAPSHOT);
}

TEST_F(rtl, identity)
{
	EXPECT_EQ(PERF_EVIDENCE_MAGIC, REGISTER(MAGIC));
	EXPECT_EQ(PERF_EVIDENCE_VERSION_MAJOR << 16 | PERF_EVIDENCE_VERSION_MINOR,
		  REGISTER(VERSION));
	EXPECT_EQ(1, REGISTER(BUILD_ID_LO));
	EXPECT_EQ(0x5e1f7e57, REGISTER(BUILD_ID_HI));
	EXPECT_EQ(BLOCK_CLOCK_HZ, REGISTER(CLOCK_HZ));
	EXPECT_EQ(POOL, REGISTER(TAGS));
	EXPECT_EQ(ALL_TAPS, REGISTER(TAPS));
	EXPECT_EQ(PERF_EVIDENCE_FLAG_SIMULATED | PERF_EVIDENCE_FLAG_READ64, REGISTER(FLAGS));
	EXPECT_EQ(64, REGISTER(ADDRESS_BITS));
	EXPECT_EQ(PERF_EVIDENCE_NR_COUNTERS, REGISTER(COUNTERS));
	EXPECT_EQ(WINDOW_CYCLES, REGISTER(STEADY_CYCLES));
	EXPECT_EQ(2, REGISTER(STEADY_TAGS));
}

TEST_F(rtl, only_the_cookie_takes_writes)
{
	uint32_t before[PERF_EVIDENCE_WINDOW_BYTES / 4];

	show(self, 9, TAPS(.issue = true, .issue_bytes = 64, .occupancy = 3));
	snapshot(self);
	for (uint32_t at = 0; at < PERF_EVIDENCE_WINDOW_BYTES; at += 4)
		before[at / 4] = block_read32(self->block, at);
	for (uint32_t at = 0; at < PERF_EVIDENCE_WINDOW_BYTES; at += 4) {
		if (at != PERF_EVIDENCE_REG_COMMAND)
			block_write32(self->block, at, ~at << 3 | 7);
	}
	before[PERF_EVIDENCE_REG_COOKIE / 4] = ~(uint32_t)PERF_EVIDENCE_REG_COOKIE << 3 | 7;
	for (uint32_t at = 0; at < PERF_EVIDENCE_WINDOW_BYTES; at += 4) {
		EXPECT_EQ(before[at / 4], block_read32(self->block, at));
		if (at >= PERF_EVIDENCE_REG_COUNTER(PERF_EVIDENCE_NR_COUNTERS))
			EXPECT_EQ(0, before[at / 4]);
	}
}

TEST_F(rtl, cookie_and_sequence_outlive_clear_but_not_reset)
{
	block_write32(self->block, PERF_EVIDENCE_REG_COOKIE, 0xc00c1e);
	snapshot(self);
	snapshot(self);
	block_command(self->block, CLEAR);
	EXPECT_EQ(0xc00c1e, REGISTER(COOKIE));
	EXPECT_EQ(2, REGISTER(SEQUENCE));
	block_reset(self->block);
	EXPECT_EQ(0, REGISTER(COOKIE));
	EXPECT_EQ(0, REGISTER(SEQUENCE));
	EXPECT_EQ(0, COUNTER(CYCLES));
}

TEST_F(rtl, occupancy_sum_passes_32_bits)
{
	show(self, 70000, TAPS(.occupancy = 65535));
	snapshot(self);
	EXPECT_EQ(65535ULL * 70001, COUNTER(OCCUPANCY_ACCUM));
	EXPECT_EQ(65535ULL * 70001,
		  block_read64(self->block,
			       PERF_EVIDENCE_REG_COUNTER(PERF_EVIDENCE_OCCUPANCY_ACCUM)));
	EXPECT_EQ(0, COUNTER(OVERFLOW));
}

/* Whether the block is steady just after these windows, which end with a 0. */
static bool steady_after(FIXTURE_DATA(rtl) * self, const uint16_t *occupancy)
{
	block_reset(self->block);
	while (*occupancy)
		window(self, *occupancy++);
	snapshot(self);
	return COUNTER(STEADY);
}

#define STEADY_AFTER(...) steady_after(self, (const uint16_t[]){ __VA_ARGS__, 0 })

TEST_F(rtl, steady_judges_the_latest_windows)
{
	EXPECT_FALSE(STEADY_AFTER(2));
	EXPECT_FALSE(STEADY_AFTER(2, 60));
	EXPECT_TRUE(STEADY_AFTER(40, 40));
	EXPECT_FALSE(STEADY_AFTER(40, 40, 40, 4));
	EXPECT_TRUE(STEADY_AFTER(40, 6, 4));
	EXPECT_FALSE(STEADY_AFTER(4, 7));
}

TEST_F(rtl, window_keeps_its_last_sample)
{
	window(self, 64);
	window(self, 64);
	snapshot(self);
	EXPECT_EQ(64 << PERF_EVIDENCE_MEAN_SHIFT, COUNTER(WINDOW_MEAN_PREVIOUS));
	EXPECT_EQ(64 << PERF_EVIDENCE_MEAN_SHIFT, COUNTER(WINDOW_MEAN_CURRENT));
}

TEST_F(rtl, clear_restarts_the_windows)
{
	window(self, 40);
	window(self, 40);
	block_command(self->block, SNAPSHOT | CLEAR);
	EXPECT_EQ(1, COUNTER(STEADY));
	window(self, 40);
	snapshot(self);
	EXPECT_EQ(1, COUNTER(WINDOWS));
	EXPECT_EQ(0, COUNTER(STEADY));
}

TEST_F(rtl, idle_is_not_steady)
{
	window(self, 0);
	window(self, 0);
	snapshot(self);
	EXPECT_EQ(2, COUNTER(WINDOWS));
	EXPECT_EQ(0, COUNTER(STEADY));
}

TEST_F(rtl, one_cycle_of_overlap_is_seen_later)
{
	show(self, 1, TAPS(.stall_no_tag = true, .stall_no_work = true));
	show(self, 100, TAPS(.stall_no_tag = true, .write_stall_host = true));
	snapshot(self);
	EXPECT_EQ(1, COUNTER(STALL_OVERLAP));
}

TEST_F(rtl, clear_under_load_keeps_what_is_in_flight)
{
	for (uint16_t n = 0; n < 5; n++)
		show(self, 1, TAPS(.issue = true, .issue_bytes = 256, .occupancy = n));
	self->taps.occupancy = 5;
	block_command(self->block, CLEAR);
	for (uint16_t n = 5; n; n--)
		show(self, 1, TAPS(.retires = 1, .retire_bytes = { 256 }, .occupancy = n));
	snapshot(self);
	EXPECT_EQ(5, COUNTER(REQUESTS_ISSUED));
	EXPECT_EQ(5, COUNTER(REQUESTS_RETIRED));
	EXPECT_EQ(1280, COUNTER(BYTES_ISSUED));
	EXPECT_EQ(1280, COUNTER(BYTES_RETIRED));
}

TEST_F(rtl, clear_forgets_a_read_that_failed)
{
	show(self, 1, TAPS(.issue = true, .issue_bytes = 256));
	show(self, 1, TAPS(.retires = 1, .occupancy = 1));
	show(self, 1, TAPS(.issue = true, .issue_bytes = 64));
	self->taps.occupancy = 1;
	block_command(self->block, CLEAR);
	snapshot(self);
	EXPECT_EQ(64, COUNTER(BYTES_ISSUED));
}

TEST_F(rtl, several_completions_in_a_cycle)
{
	show(self, 10, TAPS(.completions = 3, .retires = 4, .retire_bytes = { 1, 2, 4, 8 }));
	snapshot(self);
	EXPECT_EQ(30, COUNTER(COMPLETIONS));
	EXPECT_EQ(40, COUNTER(REQUESTS_RETIRED));
	EXPECT_EQ(150, COUNTER(BYTES_RETIRED));
}

TEST_F(rtl, depth_1_times_every_request)
{
	show(self, 1, TAPS(.issue = true));
	for (int n = 0; n < 10; n++) {
		show(self, 249, TAPS(.occupancy = 1));
		show(self, 1, TAPS(.issue = true, .retires = 1, .occupancy = 1));
	}
	snapshot(self);
	EXPECT_EQ(10, COUNTER(RTT_UNLOADED_COUNT));
	EXPECT_EQ(2500, COUNTER(RTT_UNLOADED_SUM));
	EXPECT_EQ(250, COUNTER(RTT_MIN));
	EXPECT_EQ(250, COUNTER(RTT_MAX));
}

TEST_F(rtl, lost_retire_ends_when_the_tag_returns)
{
	show(self, 1, TAPS(.issue = true, .issue_tag = 7));
	show(self, 500, TAPS(.occupancy = 1));
	show(self, 1, TAPS(.issue = true, .issue_tag = 7, .occupancy = 1));
	show(self, 1, TAPS(.retires = 1, .retire_tag = { 7 }, .occupancy = 2));
	snapshot(self);
	EXPECT_EQ(1, COUNTER(RTT_SUM));
	EXPECT_EQ(0, COUNTER(RTT_UNLOADED_COUNT));
}

TEST_F(rtl, lost_retire_ends_when_the_pool_empties)
{
	show(self, 1, TAPS(.issue = true, .issue_tag = 7));
	show(self, 500, TAPS(.occupancy = 1));
	show(self, 1, TAPS(.issue = true, .issue_tag = 8));
	show(self, 1, TAPS(.retires = 1, .retire_tag = { 8 }, .occupancy = 1));
	snapshot(self);
	EXPECT_EQ(1, COUNTER(RTT_UNLOADED_SUM));
}

TEST_F(rtl, peaks_restart_only_with_a_snapshot)
{
	block_command(self->block, SNAPSHOT | RESTART_PEAKS);
	EXPECT_EQ(UINT64_MAX, COUNTER(RTT_MIN));
	show(self, 1, TAPS(.occupancy = 50));
	self->taps.occupancy = 3;
	block_command(self->block, RESTART_PEAKS);
	block_command(self->block, SNAPSHOT | RESTART_PEAKS);
	EXPECT_EQ(50, COUNTER(OCCUPANCY_MAX));
	snapshot(self);
	EXPECT_EQ(3, COUNTER(OCCUPANCY_MAX));
}

TEST_F(rtl, stuck_stretch_outlives_a_restart_of_the_peaks)
{
	show(self, 1, TAPS(.issue = true));
	show(self, 1000, TAPS(.occupancy = 1));
	block_command(self->block, SNAPSHOT | RESTART_PEAKS);
	EXPECT_EQ(COUNTER(CYCLES) - 1, COUNTER(STUCK_MAX));
	block_command(self->block, SNAPSHOT | RESTART_PEAKS);
	EXPECT_EQ(COUNTER(CYCLES) - 1, COUNTER(STUCK_MAX));
	EXPECT_EQ(COUNTER(CYCLES) - 1, COUNTER(READ_BUSY));
}

TEST_F(rtl, idle_is_not_stuck)
{
	self->taps = TAPS(.stall_no_work = true, .write_stall_no_work = true);
	block_run(self->block, 1000);
	snapshot(self);
	EXPECT_EQ(0, COUNTER(STUCK_MAX));
	EXPECT_EQ(0, COUNTER(READ_BUSY));
}

TEST_F(rtl, unlatched_variant_tears)
{
	struct block *unlatched = block_new(BLOCK_UNLATCHED, POOL, feed, &self->taps);
	uint64_t cycles;

	ASSERT_NE(NULL, unlatched);
	block_command(unlatched, SNAPSHOT);
	cycles = block_counter(unlatched, PERF_EVIDENCE_CYCLES);
	EXPECT_NE(cycles, block_counter(unlatched, PERF_EVIDENCE_OCCUPANCY_SAMPLES));
	block_free(unlatched);
}

TEST_HARNESS_MAIN
