/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An experiment, as declared beforehand. Documentation/formats/plan.rst describes each part. */
#ifndef EXPERIMENT_PLAN_H
#define EXPERIMENT_PLAN_H

#include "metrics/workload_metrics.h"

#define PLAN_VERSION 1
#define PLAN_TEXT_BYTES 4097
#define PLAN_ITEM_BYTES 256
#define PLAN_MAX_ITEMS 16 /* levels, delays, or mediators in one direction */
#define PLAN_MAX_METRICS (2 * PLAN_MAX_ITEMS + 3)
#define PLAN_MAX_BLOCKS 1000
#define PLAN_MAX_REPEATS 100
#define PLAN_MAX_WARMUP 100
#define PLAN_MAX_RUNS 100000
#define PLAN_MAX_SEED UINT32_MAX

#define EVIDENCE_PLACEHOLDER "{evidence}"
#define WALL_TIME "wall_time"
/* Its index among a plan's metrics. */
#define WALL_TIME_METRIC 0

enum arm {
	ARM_CONTROL,
	ARM_TREATMENT,
	ARM_AA, /* the control again */
	ARM_BARE, /* the control, with no instrument */
	ARM_NEGATIVE,
	ARM_DOSE,
	ARM_COUNT,
};

enum metric_source {
	SOURCE_CLOCK,
	SOURCE_COUNTERS,
	SOURCE_PERF,
	SOURCE_OUTPUT, /* what the command prints */
};

struct plan_metric {
	char name[METRIC_NAME_BYTES];
	enum metric_source source;
};

struct plan_list {
	unsigned int count;
	char item[PLAN_MAX_ITEMS][PLAN_ITEM_BYTES];
};

/* As fractions: -0.1 is a fall of 10%. */
struct plan_changes {
	unsigned int count;
	double item[PLAN_MAX_ITEMS];
};

/* Commands as typed. Each is empty if it was not given. */
struct plan_arm {
	char command[PLAN_TEXT_BYTES];
	char setup[PLAN_TEXT_BYTES];
};

struct plan_mediator {
	unsigned int metric;
	int direction; /* 1 or -1 */
};

struct plan {
	char sha256[65];
	char hypothesis[PLAN_TEXT_BYTES];
	char preserves[PLAN_TEXT_BYTES];
	char verify[PLAN_TEXT_BYTES];
	char device[PLAN_TEXT_BYTES];
	char probe[PLAN_TEXT_BYTES];
	uint64_t blocks, repeats, warmup;
	uint64_t seed, timeout_ps; /* 0 if not given */
	struct plan_arm control, treatment, negative, dose;
	bool writes_evidence; /* the commands do; otherwise counters come from the live device */

	struct benchmark_choice choice;
	bool is_plain; /* an A/B: it predicts nothing */
	bool outcome_is_open; /* the workload's rate if every run prints one, else the wall time */

	unsigned int metric_count;
	struct plan_metric metric[PLAN_MAX_METRICS];
	/* Indexes of those: */
	unsigned int outcome, negative_metric;
	unsigned int mediator_count;
	struct plan_mediator mediator[2 * PLAN_MAX_ITEMS];
	struct plan_changes change; /* for each level */
	double tolerance; /* of the negative control */

	char level_name[PLAN_ITEM_BYTES];
	struct plan_list levels;

	struct plan_list delays; /* the first is zero */
	uint64_t delay_ps[PLAN_MAX_ITEMS];
	struct plan_changes response; /* predicted, for each delay */
};

/* What one run puts in place of the placeholders of a command. */
struct plan_values {
	enum arm arm;
	unsigned int level, delay;
	uint32_t seed;
	const char *evidence;
};

const char *arm_name(enum arm arm);

/* Our own metrics, which do not come from perf; NULL past the last. */
const char *plan_own_metric(size_t index);
/* The index of the metric @name, which is added if it is new. */
unsigned int plan_add_metric(struct plan *plan, const char *typed);
bool plan_uses(const struct plan *plan, enum metric_source source);
bool plan_records_live(const struct plan *plan);
const struct plan_arm *plan_arm(const struct plan *plan, enum arm arm);
/* In how many variants @arm runs: one for each delay, else 1, or 0 if the plan lacks it. */
unsigned int plan_variants(const struct plan *plan, enum arm arm);
/* A plan with no levels counts as having one. */
unsigned int plan_level_count(const struct plan *plan);
size_t plan_runs_per_block(const struct plan *plan);
/* Without the warm-up. */
size_t plan_run_count(const struct plan *plan);

/* Whether a level called @name would hide another placeholder. */
bool plan_command_reserves(const char *name);
/* The arguments for @text, or NULL with an error. Release them with words_free(). */
char **plan_command_expand(const struct plan *plan, const char *text,
			   const struct plan_values *values, struct error *error);

#endif /* EXPERIMENT_PLAN_H */
