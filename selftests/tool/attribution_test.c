// SPDX-License-Identifier: GPL-2.0-or-later
/* What is named for a stated measurement, with a row on each side of each threshold. */
#include <kselftest_harness.h>

#include "synthetic.h"

/* Reads a cycle that use this share of the link; 0.5 is 14.6 GB/s. */
#define USE(share) (LINK_READS * (share))
/* The pool is full, and every cycle that issues nothing waits for a tag. */
#define PINNED(rate) .reads = (rate), .occupancy = POOL, .no_tag = 1 - (rate)
/* Bursts fill the pool for this share of the time, and between them there is no work. */
#define BURSTS(rate, share)                                                          \
	.reads = (rate), .occupancy = POOL * (share), .peak = POOL, .busy = (share), \
	.shortest = UNLOADED_CYCLES, .no_tag = (share) - (rate), .no_work = 1 - (share)
/* 12.8 GB/s with no queue; the stalls are shares of the 0.8 of cycles that are idle. */
#define STALLED .reads = 0.2

/* clang-format off */
static const struct row {
	const char *why;
	double target_gb_s;
	struct traffic traffic;
	const char *limits;
} rows[] = {
	{ "a link at 0.89 with a queue", 30, { PINNED(USE(0.89)) }, "link" },
	{ "at 0.87 it is the host's queue", 30, { PINNED(USE(0.87)) }, "completer link" },
	{ "at 0.69 the link is not even busy", 30, { PINNED(USE(0.69)) }, "completer" },
	{ "a link at 0.96 that nothing waits for", 30,
	  { .reads = USE(0.96), .no_work = 0.56 }, "work_supply" },
	{ "at 0.98 it is full all the same", 30,
	  { .reads = USE(0.98), .no_work = 0.55 }, "link work_supply" },
	{ "replays of 5% fill the link", 30,
	  { PINNED(USE(0.86)), .replayed = 0.05 }, "link_errors" },
	{ "replays of 3% are not to blame", 30, { PINNED(USE(0.86)), .replayed = 0.03 }, "link" },

	{ "held in 81% of cycles", 16, { PINNED(USE(0.05)), .held = 0.81 }, "device_sink" },
	{ "held in 79%", 16, { PINNED(USE(0.05)), .held = 0.79 }, "completer device_sink" },
	{ "held or arriving in 93%", 16, { PINNED(USE(0.4)), .held = 0.53 }, "device_sink" },
	{ "held or arriving in 91%", 16,
	  { PINNED(USE(0.4)), .held = 0.51 }, "completer device_sink" },
	{ "held in 85% with a slight wait, and tags run out", 16,
	  { .reads = 0.2, .occupancy = 53, .no_tag = 0.8, .held = 0.85 }, "device_sink" },
	{ "but that wait holds no credits", 16,
	  { .reads = 0.2, .occupancy = 53, .no_credit = 0.8, .held = 0.85 }, "credits" },
	{ "a sink's pauses explain a queue that empties", 16,
	  { .reads = 0.2, .occupancy = 70, .shortest = 250, .no_tag = 0.8, .held = 0.32 },
	  "device_sink" },
	{ "but not one that stands", 16,
	  { .reads = 0.2, .occupancy = 70, .no_tag = 0.8, .held = 0.32 }, "completer device_sink" },
	{ "held in 31%, and arrivals untapped", 16,
	  { PINNED(USE(0.3)), .held = 0.31, .arriving = UNTAPPED }, "device_sink" },
	{ "held in 29%", 16,
	  { PINNED(USE(0.3)), .held = 0.29, .arriving = UNTAPPED }, "completer" },
	{ "held in 20%, with 64 B in each other cycle", 16,
	  { PINNED(0.2), .held = 0.2, .arriving = UNTAPPED }, "device_sink" },
	{ "a queue, and held completions untapped", 16,
	  { PINNED(USE(0.4)), .held = UNTAPPED }, "unexplained" },
	{ "a receive port busy in 93% of cycles", 16, { PINNED(0.2), .arriving = 0.93 }, "engine" },
	{ "busy in 91%", 16, { PINNED(0.2), .arriving = 0.91 }, "completer" },

	{ "reads take 1.16 times as long", 16,
	  { .reads = 0.2, .occupancy = 58, .no_work = 0.8 }, "completer" },
	{ "1.14 times is no queue", 16,
	  { .reads = 0.2, .occupancy = 57, .no_work = 0.8 }, "work_supply" },
	{ "behind an even pool 1.08 times is one", 16,
	  { .reads = 0.2, .occupancy = 54, .no_tag = 0.8 }, "completer" },
	{ "and 1.06 times is not", 16,
	  { .reads = 0.2, .occupancy = 53, .no_tag = 0.8 }, "tag_pool" },
	{ "a queue as long as the swing stands", 16,
	  { .reads = 0.2, .occupancy = 70, .peak = 90, .no_work = 0.8 }, "completer" },
	{ "unless it often empties", 16,
	  { .reads = 0.2, .occupancy = 70, .peak = 90, .shortest = 260, .no_work = 0.8 },
	  "work_supply" },
	{ "a queue in the core, for its credits", 16,
	  { .reads = 0.2, .occupancy = 60, .no_credit = 0.8 }, "credits" },
	{ "credits that a slow host holds", 16,
	  { .reads = 0.2, .occupancy = 110, .no_credit = 0.8 }, "completer credits" },

	{ "bursts at the speed of the link", 16, { BURSTS(USE(0.3), 0.32) }, "work_supply" },
	{ "that link would miss with no gaps", 30, { BURSTS(USE(0.3), 0.32) }, "work_supply link" },
	{ "and is full most of the time", 30, { BURSTS(USE(0.6), 0.64) }, "link work_supply" },
	{ "bursts from a slow host", 16, { BURSTS(USE(0.3), 0.8) }, "completer work_supply" },
	{ "which is fast enough for this target", 10, { BURSTS(USE(0.3), 0.8) }, "work_supply" },
	{ "the core pauses, and the link is full otherwise", 25,
	  { .reads = USE(0.76), .occupancy = 102, .peak = POOL, .busy = 0.8, .no_tag = 0.45,
	    .host = 0.2 }, "host_backpressure link" },

	{ "a full pool that should carry under twice the target", 6.5,
	  { .reads = 0.1, .occupancy = 25, .no_tag = 0.9 }, "tag_pool" },
	{ "descriptors take 8% of the tags", 16,
	  { .reads = 0.2, .occupancy = 50, .no_tag = 0.8, .descriptors = 0.08 },
	  "tag_pool descriptors" },
	{ "or 4%", 16,
	  { .reads = 0.2, .occupancy = 50, .no_tag = 0.8, .descriptors = 0.04 }, "tag_pool" },
	{ "a pool that is full by chance", 33, { .reads = 0.2, .occupancy = 53 }, "engine" },

	{ "no stall at all", 16, { STALLED }, "engine" },
	{ "no work", 16, { STALLED, .no_work = 0.8 }, "work_supply" },
	{ "no work on the bus while the engine's queue is full", 16,
	  { STALLED, .no_work = 0.8, .engine_full = 0.95 }, "engine" },
	{ "on a bus, under two cycles a read without work", 16,
	  { STALLED, .no_work = 0.39, .host = 0.41, .engine_full = UNTAPPED },
	  "host_backpressure work_supply" },
	{ "and over two", 16,
	  { .reads = 0.1, .no_work = 0.21, .host = 0.69, .engine_full = UNTAPPED },
	  "work_supply host_backpressure" },
	{ "inside the engine, dry for 16% of the time", 16,
	  { STALLED, .no_work = 0.16, .no_credit = 0.64 }, "work_supply credits" },
	{ "for 14%, and too slow in the rest", 16,
	  { STALLED, .no_work = 0.14, .no_credit = 0.66 }, "credits work_supply" },
	{ "or fast enough in the rest", 14,
	  { STALLED, .no_work = 0.14, .no_credit = 0.66 }, "work_supply credits" },
	{ "for 7%, which is too seldom to name", 16,
	  { STALLED, .no_work = 0.07, .no_credit = 0.73 }, "credits" },
	{ "a wait of over half the refusals", 16,
	  { STALLED, .no_credit = 0.28, .host = 0.52 }, "credits host_backpressure" },
	{ "and of under half", 16,
	  { STALLED, .no_credit = 0.26, .host = 0.54 }, "host_backpressure credits" },
	{ "a wait in 11% of idle cycles, beside the engine's turn", 16,
	  { STALLED, .no_credit = 0.088 }, "credits engine" },
	{ "in 9%", 16, { STALLED, .no_credit = 0.072 }, "engine" },
	{ "refusals in 26%, beside the engine's turn", 16,
	  { STALLED, .host = 0.21 }, "host_backpressure engine" },
	{ "in 24%", 16, { STALLED, .host = 0.19 }, "engine" },
	{ "an engine whose queue is full in 51% of cycles", 16,
	  { STALLED, .no_credit = 0.3, .engine_full = 0.51 }, "engine credits" },
	{ "in 49%, it only takes its turn", 16,
	  { STALLED, .no_credit = 0.3, .engine_full = 0.49 }, "credits engine" },
	{ "a runner-up of over a quarter", 16,
	  { STALLED, .no_credit = 0.63, .no_buffer = 0.17 }, "credits completion_buffer" },
	{ "and of under a quarter", 16,
	  { STALLED, .no_credit = 0.65, .no_buffer = 0.15 }, "credits" },
	{ "refusals in 26% of idle cycles", 16,
	  { STALLED, .no_buffer = 0.59, .host = 0.21 }, "completion_buffer host_backpressure" },
	{ "and in 24%", 16, { STALLED, .no_buffer = 0.61, .host = 0.19 }, "completion_buffer" },
	{ "a read in 96% of cycles", 16,
	  { .reads = 0.96, .occupancy = 100, .host = 0.04, .descriptors = 0.9 },
	  "request_size engine" },
	{ "in 94%", 16,
	  { .reads = 0.94, .occupancy = 100, .host = 0.06, .descriptors = 0.9 },
	  "host_backpressure" },
};

/* clang-format on */

static const char *limits_of(const struct verdict *verdict)
{
	static char names[NOTE_BYTES];

	*names = '\0';
	for (unsigned int i = 0; i < verdict->attribution.count; i++)
		TEXT_ADD(names, "%s%s", i ? " " : "", limit_name(verdict->attribution.named[i]));
	return names;
}

TEST(each_measurement_names_its_limits)
{
	for (const struct row *row = rows; row < rows + ARRAY_SIZE(rows); row++) {
		struct synthetic run = synthetic_start();
		const struct verdict *verdict;

		/* So that a probe slower than these reads is no fault. */
		run.recording->path.hop[0].aspm = row->traffic.reads > 0.5 ? STATE_ON : STATE_OFF;
		synthetic_add(&run, row->traffic, 16);
		verdict = synthetic_judge(&run, synthetic_contract(row->target_gb_s));
		EXPECT_STREQ(row->limits, limits_of(verdict))
		TH_LOG("%s %s", row->why, verdict->findings[FINDING_INVALID_EVIDENCE].text);
		free(run.recording);
	}
}

static const struct traffic healthy = { .reads = 0.3, .no_work = 0.7 };

TEST(the_slow_part_of_a_run_is_named_by_itself)
{
	const struct row ends[] = {
		{ "a sink", 0, { PINNED(0.05), .held = 1 }, "device_sink" },
		{ "a host", 0, { PINNED(0) }, "completer" },
		{ "a core", 0, { .host = 1 }, "host_backpressure" },
		{ "an engine", 0, {}, "engine" },
	};

	for (const struct row *end = ends; end < ends + ARRAY_SIZE(ends); end++) {
		struct synthetic run = synthetic_start();

		synthetic_add(&run, healthy, 20);
		synthetic_add(&run, end->traffic, 12);
		EXPECT_STREQ(end->limits, limits_of(synthetic_judge(&run, synthetic_contract(16))));
		free(run.recording);
	}
}

TEST(a_run_that_misses_before_it_throttles_needs_a_waiver_for_both)
{
	struct synthetic run = synthetic_start();
	const struct verdict *verdict;

	synthetic_add(&run, healthy, 20);
	synthetic_add(&run, (struct traffic){ PINNED(0.05), .held = 1 }, 12);
	verdict = synthetic_judge(&run, synthetic_contract(22));
	EXPECT_STREQ("work_supply device_sink", limits_of(verdict));
	EXPECT_TRUE(verdict->attribution.needs_waiver[LIMIT_DEVICE_SINK]);
	free(run.recording);
}

TEST(only_what_would_not_help_is_ruled_out)
{
	const struct {
		struct traffic traffic;
		enum limit limit;
		enum cause_status status;
	} cases[] = {
		{ { .reads = 0.2, .occupancy = 50, .no_tag = 0.8 },
		  LIMIT_ROUND_TRIP,
		  CAUSE_WOULD_HELP },
		{ { .reads = 0.2, .occupancy = 50, .no_tag = 0.8 },
		  LIMIT_TAG_LIMIT,
		  CAUSE_RULED_OUT },
		{ { PINNED(USE(0.95)) }, LIMIT_TAG_POOL, CAUSE_RULED_OUT },
		{ { PINNED(USE(0.95)) }, LIMIT_COMPLETER, CAUSE_RULED_OUT },
		{ { PINNED(0.2) }, LIMIT_ENGINE, CAUSE_RULED_OUT },
		{ { PINNED(0.2), .arriving = UNTAPPED }, LIMIT_ENGINE, CAUSE_POSSIBLE },
		{ { STALLED }, LIMIT_DEVICE_SINK, CAUSE_POSSIBLE },
		{ { STALLED, .no_buffer = 0.8 }, LIMIT_ROUND_TRIP, CAUSE_WOULD_HELP },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		struct synthetic run = synthetic_start();
		const struct verdict *verdict;

		synthetic_add(&run, cases[i].traffic, 16);
		verdict = synthetic_judge(&run, synthetic_contract(30));
		EXPECT_EQ(cases[i].status, verdict->causes[cases[i].limit].status)
		TH_LOG("case %zu", i);
		free(run.recording);
	}
}

TEST_HARNESS_MAIN
