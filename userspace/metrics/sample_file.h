/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A file of measurements, of any kind: evidence, or the output of perf stat or of a benchmark. */
#ifndef METRICS_SAMPLE_FILE_H
#define METRICS_SAMPLE_FILE_H

#include "metrics/benchmark.h"
#include "metrics/sample.h"

/* Adds each run in @file, which may be "-", to @set. @choice picks a benchmark's figure. */
int sample_file_read(const char *file, const struct benchmark_choice *choice,
		     struct sample_set *set, struct error *error);
/* Likewise for evidence, called @name in warnings. *@host_s is its length by the host's clock. */
int sample_file_read_evidence(const char *file, const char *name, struct sample_set *set,
			      double *host_s, struct error *error);

#endif /* METRICS_SAMPLE_FILE_H */
