/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Asks perf, before any run, whether it has the events that a plan names. */
#ifndef EXPERIMENT_PERF_CHECK_H
#define EXPERIMENT_PERF_CHECK_H

#include "experiment/perf_command.h"

/* Fails unless perf can count each event of @plan here, and finds out how. */
int perf_check_counting(const struct plan *plan, struct perf_split *split, struct error *error);
/*
 * Fails for a name that is no event. The plan may be meant for another machine or user, so an
 * event that cannot be counted here is only one of the @warnings.
 */
int perf_check_names(const struct plan *plan, struct notes *warnings, struct error *error);

#endif /* EXPERIMENT_PERF_CHECK_H */
