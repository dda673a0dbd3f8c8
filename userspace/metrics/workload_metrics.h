/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The rate that a benchmark printed as a named figure, for comparisons and experiments. */
#ifndef METRICS_WORKLOAD_METRICS_H
#define METRICS_WORKLOAD_METRICS_H

#include "metrics/benchmark.h"
#include "metrics/sample.h"

#define WORKLOAD_RATE "workload_rate"

/* Whether the output was surely a benchmark's. Any line that starts with a digit may be a rate. */
bool workload_is_known_tool(const struct benchmark *benchmark);
/* Notes which figure was taken: the tool, the direction and the size. */
void workload_note_setup(const struct benchmark *benchmark, struct setup *setup);
/* Adds a rate to each run of @set from @first on, and new runs for the rest. */
int workload_metrics_add(const struct benchmark *benchmark, size_t first, struct sample_set *set,
			 struct error *error);

#endif /* METRICS_WORKLOAD_METRICS_H */
