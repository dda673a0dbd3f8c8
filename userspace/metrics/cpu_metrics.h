/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Ratios of CPU events: instructions a cycle, and miss rates. */
#ifndef METRICS_CPU_METRICS_H
#define METRICS_CPU_METRICS_H

#include "metrics/sample.h"

struct cpu_ratio {
	const char *name, *part, *whole;
	const char *unit; /* "%" or "" */
};

/* The ratio called @name, such as "IPC", or NULL. */
const struct cpu_ratio *cpu_ratio_find(const char *name);
/*
 * Adds each ratio whose two events @sample holds on the same CPU and PMU with the same
 * modifiers, and names it likewise: cpu_core/instructions/u gives cpu_core/IPC/u.
 */
int cpu_metrics_derive(struct sample *sample, struct error *error);

#endif /* METRICS_CPU_METRICS_H */
