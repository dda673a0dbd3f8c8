/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs a benchmark, takes its rate from what it prints, and watches the host meanwhile. */
#ifndef INSPECT_BENCHMARK_RUN_H
#define INSPECT_BENCHMARK_RUN_H

#include "host/host_watch.h"
#include "metrics/benchmark.h"

/* Its output is copied to standard error. Fails if it does, or if the user stops it. */
int benchmark_run(char *const *argv, struct host_watch *watch,
		  const struct benchmark_choice *choice, struct benchmark *benchmark,
		  struct error *error);

#endif /* INSPECT_BENCHMARK_RUN_H */
