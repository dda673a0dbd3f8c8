// SPDX-License-Identifier: GPL-2.0-or-later
/* Seeded random taps and commands: every counter of every snapshot is as expected.c says. */
#include <kselftest_harness.h>

#include "expected.h"

#define POOL 48
#define TAGS 64 /* more than the pool, so that occupancy sometimes exceeds it */
#define ROUNDS 1500
#define NAME(id, ID, name, ...) #name,
#define TAP(id, ID, name, tap, ...) PERF_EVIDENCE_TAP_##tap,

static const char *const names[] = { PERF_EVIDENCE_COUNTER_TABLE(NAME) };
static const uint32_t tap_of[] = { PERF_EVIDENCE_COUNTER_TABLE(TAP) };

struct traffic {
	unsigned short seed[3];
	struct expected expected;
	unsigned int depth;
	uint32_t command;
	int cycles_to_command;
	uint16_t in_flight;
	uint16_t tags[TAGS]; /* those in flight come first */
	uint16_t bytes[TAGS]; /* by position in @tags */
};

static unsigned int below(struct traffic *traffic, unsigned int limit)
{
	return nrand48(traffic->seed) % limit;
}

static bool sometimes(struct traffic *traffic)
{
	return !below(traffic, 4);
}

/* On or beside the edge of a bucket, or anything. */
static uint16_t any_size(struct traffic *traffic)
{
	if (sometimes(traffic))
		return below(traffic, 65536);
	return (1 << below(traffic, 14)) + below(traffic, 3) - 1;
}

static void retire_one(struct traffic *traffic, struct block_taps *taps)
{
	unsigned int at = below(traffic, traffic->in_flight), last = --traffic->in_flight;
	uint16_t tag = traffic->tags[at];

	taps->retire_tag[taps->retires] = tag;
	taps->retire_bytes[taps->retires++] = traffic->bytes[at];
	traffic->tags[at] = traffic->tags[last];
	traffic->bytes[at] = traffic->bytes[last];
	traffic->tags[last] = tag;
}

/* Lanes without a strobe hold likely values too, which the block must ignore. */
static void pick_reads(struct traffic *traffic, struct block_taps *taps)
{
	taps->occupancy = traffic->in_flight;
	for (int lane = 0; lane < BLOCK_RETIRE_LANES; lane++) {
		taps->retire_tag[lane] = traffic->tags[lane];
		taps->retire_bytes[lane] = lane + 1;
	}
	while (traffic->in_flight && taps->retires < BLOCK_RETIRE_LANES && sometimes(traffic))
		retire_one(traffic, taps);
	taps->issue = traffic->in_flight < traffic->depth && !sometimes(traffic);
	taps->issue_tag = traffic->tags[taps->issue ? traffic->in_flight : 0];
	taps->issue_bytes = any_size(traffic);
	taps->issue_overhead_bytes = sometimes(traffic) ? any_size(traffic) : 0;
	if (taps->issue)
		traffic->bytes[traffic->in_flight++] = taps->issue_bytes;
}

static void pick_the_rest(struct traffic *traffic, struct block_taps *taps)
{
	bool *const flags[] = {
		&taps->stall_no_tag,
		&taps->stall_no_credit,
		&taps->stall_no_work,
		&taps->stall_host,
		&taps->stall_no_buffer,
		&taps->completions_held,
		&taps->credit_wait_nph,
		&taps->credit_wait_ph,
		&taps->credit_wait_pd,
		&taps->write_stall_no_credit,
		&taps->write_stall_no_work,
		&taps->write_stall_host,
		&taps->write,
		&taps->completion_beat,
		&taps->engine_full,
	};
	uint16_t *const sizes[] = {
		&taps->write_bytes, &taps->credits_nph,	    &taps->credits_ph,
		&taps->credits_pd,  &taps->replay_rx_bytes, &taps->replay_tx_bytes,
		&taps->tag_limit,
	};

	for (size_t i = 0; i < ARRAY_SIZE(flags); i++)
		*flags[i] = sometimes(traffic);
	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++)
		*sizes[i] = any_size(traffic);
	taps->write_overhead_bytes = sometimes(traffic) ? any_size(traffic) : 0;
	taps->completions = below(traffic, 256);
	taps->completions_failed = below(traffic, 256);
	taps->drops = below(traffic, 256);
}

static void feed(void *context, struct block_taps *taps)
{
	struct traffic *traffic = context;

	pick_reads(traffic, taps);
	pick_the_rest(traffic, taps);
	expected_step(&traffic->expected, taps,
		      --traffic->cycles_to_command ? 0 : traffic->command);
}

static void run_round(struct traffic *traffic, struct block *block, int round)
{
	traffic->depth = 1 << below(traffic, 7);
	block_run(block, round % 300 ? below(traffic, 40) : 2 * WINDOW_CYCLES + 99);
	traffic->command = below(traffic, 8) | (round % 300 ? 0 : SNAPSHOT);
	traffic->cycles_to_command = 2;
	block_command(block, traffic->command);
}

static void compare(struct __test_metadata *_metadata, enum block_variant variant, uint32_t taps)
{
	struct traffic traffic = { .seed = { 1, 2, variant } };
	struct block *block = block_new(variant, POOL, feed, &traffic);
	bool moved[PERF_EVIDENCE_NR_COUNTERS] = {};

	ASSERT_NE(NULL, block);
	for (int i = 0; i < TAGS; i++)
		traffic.tags[i] = (i & 7) | (i >> 3) << 13;
	expected_init(&traffic.expected, taps, POOL);
	ASSERT_EQ(taps, block_read32(block, PERF_EVIDENCE_REG_TAPS));
	for (int round = 0; round < ROUNDS; round++) {
		run_round(&traffic, block, round);
		for (int id = 0; id < PERF_EVIDENCE_NR_COUNTERS; id++) {
			uint64_t value = block_counter(block, id);

			moved[id] |= value != 0;
			ASSERT_EQ(traffic.expected.latched[id], value)
			TH_LOG("%s, in round %d", names[id], round);
		}
	}
	for (int id = 0; variant == BLOCK_ALL_TAPS && id < PERF_EVIDENCE_NR_COUNTERS; id++) {
		EXPECT_EQ(id != PERF_EVIDENCE_OVERFLOW && taps & tap_of[id], moved[id])
		TH_LOG("the traffic does not exercise %s", names[id]);
	}
	block_free(block);
}

TEST(all_taps)
{
	compare(_metadata, BLOCK_ALL_TAPS, ALL_TAPS);
}

TEST(basic_taps)
{
	compare(_metadata, BLOCK_BASIC_TAPS, PERF_EVIDENCE_TAP_BASIC | PERF_EVIDENCE_TAP_TAG_IDS);
}

TEST_HARNESS_MAIN
