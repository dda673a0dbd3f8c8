/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs a command under perf stat, to count the CPU events that a plan names. */
#ifndef EXPERIMENT_PERF_COMMAND_H
#define EXPERIMENT_PERF_COMMAND_H

#include <limits.h>

#include "experiment/plan.h"

struct perf_command {
	char output[PATH_MAX]; /* perf's */
	char status[PATH_MAX]; /* the command's, which perf does not always pass on */
	char events[PLAN_MAX_METRICS * (METRIC_NAME_BYTES + 1)];
};

/* Its files' names will start with @stem. */
void perf_command_init(struct perf_command *perf, const struct plan *plan, const char *stem);
/* @argv under perf. It points into both; release it with free(). */
char **perf_command_wrap(struct perf_command *perf, char *const *argv);
/* The exit status of the command, which can be taken once; -1 if it never ended. */
int perf_command_take_status(const struct perf_command *perf);
/* The event @name; or that in user space alone, to which perf falls back without privilege. */
const struct metric *perf_command_find(const struct sample *sample, const char *name);
/* Fails unless perf can count each event of @plan here. */
int perf_command_check(const struct plan *plan, struct error *error);

#endif /* EXPERIMENT_PERF_COMMAND_H */
