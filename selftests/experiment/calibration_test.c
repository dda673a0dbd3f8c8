// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Whole experiments on synthetic timings that drift: how often they report an effect that is
 * not there, and how often their intervals cover one that is. $EXPERIMENTS changes their number.
 */
#include <math.h>

#include "experiment/conclusion.h"
#include "kselftest_harness.h"

#define NOISE 0.03
#define WANDER 0.01
#define TREND 0.3

struct world {
	double effect;
	double lost_share; /* of runs, which makes the blocks differ */
	unsigned int repeats;
};

struct tally {
	/* Shares of the experiments: */
	double reported, covered, supported, refuted;
	double reported_unrandomised; /* by comparing the first runs with the last */
};

static double normal(void)
{
	return sqrt(-2 * log(1 - drand48())) * cos(2 * M_PI * drand48());
}

/* It predicts a fall of 10% in wall time. */
static void make_plan(struct plan *plan, unsigned int repeats)
{
	*plan = (struct plan){
		.blocks = 10,
		.repeats = repeats,
		.control.command = "old",
		.treatment.command = "new",
		.writes_evidence = true,
		.change = { 1, { -0.1 } },
		.tolerance = 0.05,
		.mediator_count = 1,
	};
	plan->outcome = plan_add_metric(plan, WALL_TIME);
	plan->mediator[0] = (struct plan_mediator){ plan_add_metric(plan, "stall_host"), -1 };
	plan->negative_metric = plan_add_metric(plan, "request_size");
}

/* The machine slows steadily, wanders and cycles. @untreated gets each run without the effect. */
static void make_runs(const struct world *world, struct experiment *experiment, double *untreated)
{
	double wander = 0, phase = 2 * M_PI * drand48();

	for (size_t i = 0; i < experiment->planned; i++) {
		struct trial trial = { experiment->slots[i], drand48() < world->lost_share };
		double progress = (double)i / (double)experiment->planned;
		bool treated = trial.slot.arm == ARM_TREATMENT;

		wander += WANDER * normal();
		untreated[i] = 50 * (1 + TREND * progress) *
			       exp(wander + 0.05 * sin(phase + 10 * progress) + NOISE * normal());
		trial.value[0] = untreated[i] * (treated ? 1 + world->effect : 1);
		trial.value[1] = treated ? 1 : 2;
		trial.value[2] = 256;
		experiment_add(experiment, &trial);
	}
}

static struct tally simulate(struct world world)
{
	long count = strtol(getenv("EXPERIMENTS") ?: "1000", NULL, 10);
	static struct conclusion conclusion;
	const struct effect *found = &conclusion.level[0].result.effect;
	static struct plan plan;
	struct tally tally = {};

	make_plan(&plan, world.repeats);
	srand48(1);
	for (long seed = 1; seed <= count; seed++) {
		struct experiment *experiment = experiment_new(&plan, seed);
		double untreated[256], share = 1 / (double)count;
		struct effect naive;

		make_runs(&world, experiment, untreated);
		conclusion_draw(experiment, &conclusion);
		naive = effect_between(untreated, 10, untreated + 10, 10);
		tally.reported += share * !!effect_direction(found);
		tally.covered += share * (found->interval.low <= world.effect &&
					  world.effect <= found->interval.high);
		tally.supported += share * (conclusion.outcome == HYPOTHESIS_SUPPORTED);
		tally.refuted += share * (conclusion.outcome == HYPOTHESIS_REFUTED);
		tally.reported_unrandomised += share * !!effect_direction(&naive);
		experiment_free(experiment);
	}
	printf("# true effect %+.0f%%, %ld experiments: %.1f%% report one, %.1f%% cover it, %.1f%% "
	       "supported, %.1f%% refuted; %.1f%% of unrandomised A/A comparisons report one\n",
	       100 * world.effect, count, 100 * tally.reported, 100 * tally.covered,
	       100 * tally.supported, 100 * tally.refuted, 100 * tally.reported_unrandomised);
	fflush(stdout);
	return tally;
}

TEST(no_effect_is_seldom_reported)
{
	struct tally tally = simulate((struct world){ .repeats = 1 });

	EXPECT_TRUE(tally.reported < 0.0605);
	EXPECT_TRUE(tally.supported < 0.001);
	/* The drift is enough to mislead. */
	EXPECT_TRUE(tally.reported_unrandomised > 0.5);
}

TEST(intervals_cover_a_true_effect)
{
	struct tally tally = simulate((struct world){ .effect = -0.1, .repeats = 1 });

	EXPECT_TRUE(tally.covered > 0.9295 && tally.covered < 0.9705);
	EXPECT_TRUE(tally.refuted < 0.04);
	EXPECT_TRUE(tally.supported > 0.5);
}

TEST(intervals_cover_it_where_blocks_differ)
{
	struct tally tally = simulate((struct world){ -0.1, .lost_share = 0.4, .repeats = 4 });

	EXPECT_TRUE(tally.covered > 0.9295 && tally.covered < 0.9705);
	/* Failed runs leave the question open. */
	EXPECT_TRUE(tally.supported + tally.refuted == 0);
}

TEST_HARNESS_MAIN
