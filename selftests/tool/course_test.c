// SPDX-License-Identifier: GPL-2.0-or-later
/* Runs that change as they go: what counts, what is left out, and what may pass. */
#include <kselftest_harness.h>
#include <math.h>

#include "synthetic.h"

#define CASES 600
#define MOST_INTERVALS 96
#define GB_S_PER_READ 64

static const struct traffic idle = { .no_work = 1 };

/* The engine keeps up with @gb_s, and is otherwise without work. */
static struct traffic paced(double gb_s)
{
	return (struct traffic){ .reads = gb_s / GB_S_PER_READ,
				 .no_work = 1 - gb_s / GB_S_PER_READ };
}

/* Work waits behind a sink that takes @gb_s. */
static struct traffic throttled(double gb_s)
{
	return (struct traffic){ .reads = gb_s / GB_S_PER_READ,
				 .occupancy = POOL,
				 .no_tag = 1 - gb_s / GB_S_PER_READ,
				 .held = 1 };
}

/* Cuts the rate of @traffic to @share, in one of the ways in which work can wait. */
static struct traffic slowed(struct traffic traffic, double share, int way)
{
	double reads = traffic.reads * share;

	if (way == 0)
		return throttled(reads * GB_S_PER_READ);
	if (way == 1)
		return (struct traffic){ .reads = reads, .host = 1 - reads };
	if (way == 2)
		return (struct traffic){ .reads = reads };
	/* All the work that there is stays in flight for longer. */
	return (struct traffic){ .reads = reads,
				 .occupancy = fmax(traffic.reads * UNLOADED_CYCLES, 64),
				 .no_work = 1 - reads };
}

static const struct verdict *judge(const struct traffic *intervals, int count, double gb_s,
				   struct synthetic *run)
{
	free(run->recording);
	*run = synthetic_start();
	run->recording->facts.ending = ENDING_EXITED;
	for (int i = 0; i < count; i++)
		synthetic_add(run, intervals[i], 1);
	return synthetic_judge(run, synthetic_contract(gb_s));
}

static int draw_run(unsigned short *seed, struct traffic *intervals)
{
	int count = 12 + (int)(erand48(seed) * (MOST_INTERVALS - 12));
	int ramp = (int)(erand48(seed) * 4), gaps = erand48(seed) < 0.3 ? 7 : MOST_INTERVALS;
	double gb_s = 12 + 3.9 * erand48(seed), noise = 0.05 * pow(erand48(seed), 2);
	bool is_starved = erand48(seed) < 0.5;

	for (int i = 0; i < count; i++) {
		double edge = fmin(fmin(i, count - 1 - i) / (ramp + 0.01), 1);
		double now = gb_s * (1 + noise * (erand48(seed) - 0.5));

		intervals[i] = is_starved || edge < 1 ? paced(now * edge) : throttled(now);
		if (i % gaps == gaps - 1)
			intervals[i] = idle;
	}
	return count;
}

TEST(slowing_any_stretch_while_work_waits_never_turns_a_miss_into_a_pass)
{
	unsigned short seed[3] = { 10 };
	struct synthetic run = {};
	int misses = 0;

	for (int i = 0; i < CASES; i++) {
		struct traffic intervals[MOST_INTERVALS];
		int count = draw_run(seed, intervals), way = i % 4;
		int from = i % 3 ? (int)(erand48(seed) * count) : 0;
		int to = i % 5 ? from + 1 + (int)(pow(erand48(seed), 2) * (count - from)) : count;
		double share = i % 7 ? erand48(seed) : 0;
		double rate = run_rate(&judge(intervals, count, 16, &run)->run)->mean;
		/* The closest of misses, which the least gain would turn. */
		double target = rate / 1e9 * (1.002 + 0.02 * erand48(seed));

		if (judge(intervals, count, target, &run)->run.status != TARGET_MISSED)
			continue;
		misses++;
		for (int at = from; at < to; at++)
			intervals[at] = slowed(intervals[at], share, way);
		ASSERT_EQ(OUTCOME_FAIL, judge(intervals, count, target, &run)->outcome)
		TH_LOG("case %d: intervals %d to %d of %d", i, from, to, count);
	}
	EXPECT_GT(misses, CASES * 3 / 4);
	free(run.recording);
}

struct step {
	struct traffic traffic;
	unsigned int intervals;
};

/* The findings against 16 GB/s. */
static const char *findings_of(enum ending ending, const struct step *steps)
{
	struct synthetic run = synthetic_start();
	static char names[NOTE_BYTES];
	const struct verdict *verdict;

	run.recording->facts.ending = ending;
	for (; steps->intervals; steps++)
		synthetic_add(&run, steps->traffic, steps->intervals);
	verdict = synthetic_judge(&run, synthetic_contract(16));
	*names = '\0';
	for (enum finding finding = 0; finding < FINDING_COUNT; finding++)
		if (verdict->findings[finding].raised)
			TEXT_ADD(names, "%s%s", *names ? " " : "", finding_name(finding));
	free(run.recording);
	return names;
}

#define FINDS(names, ending, ...) \
	EXPECT_STREQ(names, findings_of(ENDING_##ending, (struct step[]){ __VA_ARGS__, {} }))

TEST(only_a_warm_up_and_a_drain_are_left_out)
{
	FINDS("", EXITED, { idle, 20 }, { paced(4), 1 }, { paced(9), 1 }, { paced(16.1), 30 },
	      { paced(8), 1 }, { paced(2), 1 }, { idle, 20 });
	FINDS("target_missed", EXITED, { throttled(4), 2 }, { paced(16.1), 30 });
	FINDS("target_missed", EXITED, { paced(16.1), 30 }, { throttled(4), 1 }, { idle, 1 });
	FINDS("target_missed", EXITED, { paced(16.1), 30 }, { paced(8), 5 }, { idle, 1 });
	FINDS("target_missed", EXITED, { paced(16.1), 15 }, { idle, 1 }, { paced(16.1), 15 });
	FINDS("target_missed", EXITED, { { .host = 1 }, 30 }, { paced(20), 30 });
}

TEST(a_hiccup_or_frames_pass_if_the_mean_does)
{
	FINDS("", EXITED, { paced(16.7), 15 }, { throttled(0), 1 }, { paced(16.7), 15 });
	FINDS("", STOPPED, { paced(25), 4 }, { idle, 2 }, { paced(25), 4 }, { idle, 2 },
	      { paced(25), 4 }, { idle, 2 }, { paced(25), 4 }, { idle, 2 });
	FINDS("", STOPPED, { paced(25), 6 }, { throttled(5), 1 }, { paced(25), 6 },
	      { throttled(5), 1 }, { paced(25), 6 }, { throttled(5), 1 });
}

TEST(a_run_that_ends_under_its_target_does_not_pass_on_its_mean)
{
	FINDS("not_steady", STOPPED, { paced(25), 60 }, { throttled(15), 1 });
	FINDS("not_steady", STOPPED, { paced(25), 60 }, { throttled(0), 1 });
	FINDS("not_steady", STOPPED, { paced(25), 30 }, { paced(9), 8 });
	FINDS("not_steady", STOPPED, { throttled(12), 16 }, { paced(25), 16 });
	FINDS("", STOPPED, { paced(25), 30 }, { throttled(20), 8 });
}

TEST(an_idle_end_needs_a_workload_that_exited)
{
	FINDS("", EXITED, { paced(17), 30 }, { idle, 30 });
	FINDS("traffic_stopped", STOPPED, { paced(17), 30 }, { idle, 30 });
	FINDS("traffic_stopped", UNKNOWN, { paced(17), 30 }, { idle, 4 });
	FINDS("", UNKNOWN, { paced(17), 30 }, { idle, 3 });
	FINDS("traffic_stopped", STOPPED, { paced(17), 30 }, { idle, 3 });
	FINDS("", STOPPED, { paced(17), 30 }, { idle, 1 });
}

TEST(a_floor_holds_for_the_end_of_a_run_too)
{
	static struct contract contract;
	struct synthetic run = synthetic_start();

	contract = *synthetic_contract(16);
	contract.waivers[contract.waiver_count++] =
		(struct waiver){ "device_sink", .floor_bytes_per_s = 10000000000 };
	synthetic_add(&run, throttled(15), 30);
	EXPECT_EQ(OUTCOME_CONDITIONAL, synthetic_judge(&run, &contract)->outcome);
	synthetic_add(&run, throttled(5), 3);
	EXPECT_EQ(WAIVER_VOID, synthetic_judge(&run, &contract)->waivers[0].status);
	free(run.recording);
}

TEST_HARNESS_MAIN
