/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Reads what perf stat printed: as text, CSV or JSON, with repeats or intervals, in any
 * locale, amid a program's own output. Documentation/commands/compare.rst has the rules.
 */
#ifndef METRICS_PERF_STAT_H
#define METRICS_PERF_STAT_H

#include "metrics/sample.h"
#include "os/lines.h"

#define PERF_STAT_MAX_LINE 262144
#define PERF_STAT_MAX_LINES 10000000
/* Of lines that are not perf's: */
#define PERF_STAT_MAX_OTHER_LINES 1000000
#define PERF_STAT_MAX_OTHER_BYTES (256 << 20)

#define PERF_STAT_NONE 1

/* Gets each line that is not perf's. */
struct perf_others {
	void (*take)(void *context, struct line *line);
	void *context;
};

/*
 * Adds each run in @lines to @set. If there is none, it sets the error and returns
 * PERF_STAT_NONE. @others may be NULL.
 */
int perf_stat_read(struct lines *lines, const struct perf_others *others, struct sample_set *set,
		   struct error *error);
int perf_stat_read_file(const char *file, struct sample_set *set, struct error *error);

#endif /* METRICS_PERF_STAT_H */
