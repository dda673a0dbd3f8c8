/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs a command under perf stat, to count the events that a plan names. */
#ifndef EXPERIMENT_PERF_COMMAND_H
#define EXPERIMENT_PERF_COMMAND_H

#include <limits.h>

#include "experiment/plan.h"

/*
 * A device's or an uncore's PMU counts for the whole machine. perf knows that if it has no other
 * events; with -a it would count those for the whole machine too. So such events get a perf of
 * their own, around that of the task.
 */
enum perf_scope {
	PERF_SYSTEM,
	PERF_TASK,
	PERF_SCOPES,
};

/* Which of a plan's metrics each perf counts, a bit for each. */
struct perf_split {
	uint64_t metrics[PERF_SCOPES];
};

_Static_assert(PLAN_MAX_METRICS <= 64, "each metric has a bit");

struct perf_counter {
	char output[PATH_MAX];
	char events[PLAN_MAX_METRICS * (METRIC_NAME_BYTES + 1)]; /* if empty, it does not run */
};

struct perf_command {
	struct perf_counter counter[PERF_SCOPES];
	char status[PATH_MAX]; /* the command's, which perf does not always pass on */
};

/* Its files' names will start with @stem. */
void perf_command_init(struct perf_command *perf, const struct plan *plan, struct perf_split split,
		       const char *stem);
/* @argv under perf. It points into both; release it with free(). */
char **perf_command_wrap(struct perf_command *perf, char *const *argv);
/* The exit status of the command, which can be taken once; -1 if it never ended. */
int perf_command_take_status(const struct perf_command *perf);
void perf_command_remove_files(const struct perf_command *perf);
/* The event @name; or that in user space alone, to which perf falls back without privilege. */
const struct metric *perf_command_find(const struct sample *sample, const char *name);

#endif /* EXPERIMENT_PERF_COMMAND_H */
