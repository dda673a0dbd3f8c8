/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes one run of an experiment: its setup, its command under the instruments, and verify. */
#ifndef EXPERIMENT_RUNNER_H
#define EXPERIMENT_RUNNER_H

#include <limits.h>

#include "capture/device.h"
#include "experiment/experiment.h"
#include "experiment/perf_command.h"

struct runner {
	const struct plan *plan;
	char folder[PATH_MAX]; /* for each run's files; absolute, as a command may change folder */
	struct device device; /* if the plan records it live */
	struct perf_split split;
};

struct run_report {
	struct trial trial;
	char unit[PLAN_MAX_METRICS][METRIC_UNIT_BYTES];
	struct setup setup;
};

/* Fails unless the plan's programs, events and device are all there. It creates nothing. */
int runner_open(const struct plan *plan, const char *folder, struct runner *runner,
		struct error *error);
void runner_close(struct runner *runner);

/*
 * Makes run @number, or a warm-up for 0. A run that fails is a report like any other.
 * Returns false, with nothing to report, if the user interrupted it.
 */
bool runner_run(const struct runner *runner, const struct slot *slot, size_t number,
		struct run_report *report);

#endif /* EXPERIMENT_RUNNER_H */
