/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A figure that perf works out from counts, as -M asks: "4000.0 MB/s  memory_bandwidth_total". */
#ifndef METRICS_PERF_METRIC_H
#define METRICS_PERF_METRIC_H

#include "metrics/sample.h"

struct perf_metric {
	char name[METRIC_NAME_BYTES]; /* empty if there is none */
	char unit[METRIC_UNIT_BYTES];
	double value; /* NAN if perf could not work it out */
};

/* Reads the value that starts @text, which may be nan. Returns its length, or 0. */
size_t perf_metric_read_value(const char *text, double *value);
/* Takes name and unit from @label, which is "UNIT  NAME" or a name alone. */
void perf_metric_set_label(struct perf_metric *metric, const char *label);
/*
 * Likewise for the label beside a count, but gives no name to what perf prints there unasked
 * ("GHz", "K/sec", "insn per cycle"), which only restates the counts, or to someone's remark.
 */
void perf_metric_set_comment(struct perf_metric *metric, const char *label);

#endif /* METRICS_PERF_METRIC_H */
