/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A recording as named figures, for comparisons and experiments. */
#ifndef METRICS_DEVICE_METRICS_H
#define METRICS_DEVICE_METRICS_H

#include "measure/recording.h"
#include "metrics/sample.h"

#define RATE_UNIT "B/s"

/* The name of figure @index, or NULL past the last. */
const char *device_metric_name(size_t index);
/* NULL if no such figure comes from the counters. */
const char *device_metric_unit(const char *name);
/*
 * Adds the run, without its warm-up and drain, to @set. Invalid evidence is an error; a run
 * that is not steady is a warning that starts with @name.
 */
int device_metrics_add(const struct recording *recording, const char *name, struct sample_set *set,
		       struct error *error);

#endif /* METRICS_DEVICE_METRICS_H */
