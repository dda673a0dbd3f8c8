/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gathers the rows of perf stat's output into runs. */
#ifndef METRICS_PERF_RUN_H
#define METRICS_PERF_RUN_H

#include "metrics/perf_row.h"

/* An event, and the metrics that perf prints with it. */
#define PERF_RUN_MAX_GROUP 256

struct perf_doubt {
	uint64_t line; /* 0 if there is none */
	char text[48];
};

/* All zeros is a run with no rows. */
struct perf_run {
	struct sample sample;
	enum perf_form form;
	bool headed; /* "Performance counter stats for" began it */
	bool ended; /* it has its elapsed time */
	bool repeated, has_idle_intervals, has_means;
	bool has_table;
	struct perf_doubt first; /* row */
	char command[SETUP_VALUE_BYTES];
	char cgroups[SETUP_VALUE_BYTES];

	bool has_intervals;
	double time_s, length_s; /* of the latest */
	double weight; /* likewise: 1, unless it was cut short */
	unsigned int intervals;
	size_t position; /* of the next row in its interval */
	bool has_threads, has_torn_row;
	bool in_torn_row; /* no row has been read since */
	double torn_s; /* the end of an interval whose rows so far were all torn, or 0 */
	bool lost_interval; /* to such rows */

	/* The row that the next may go on from, and where its figures are in the sample. */
	struct perf_row leader;
	size_t group[PERF_RUN_MAX_GROUP], group_size;

	/* For '.' and for ',': */
	bool is_decimal[2];
	struct perf_doubt grouped[2]; /* the first number that was read as grouped by it alone */
	struct perf_doubt unreadable;
};

int perf_run_add(struct perf_run *run, const struct perf_row *row, uint64_t line,
		 struct error *error);
/* Notes that a row of the interval that ends at @time_s could not be read. */
void perf_run_miss_row(struct perf_run *run, double time_s);
/* If @row goes on from the one before, gives it the time, place and share that it left out. */
void perf_run_complete(const struct perf_run *run, struct perf_row *row);
/* Whether a row like @row must come from another run of perf. */
bool perf_run_is_over(const struct perf_run *run, const struct perf_row *row);
/* The line of a number that has no reading or two, with the error set; or 0. */
uint64_t perf_run_check(const struct perf_run *run, struct error *error);
/* Adds the run to @set: as several, if they follow one another with no heading. */
int perf_run_save(struct perf_run *run, struct sample_set *set, struct error *error);
void perf_run_clear(struct perf_run *run);

#endif /* METRICS_PERF_RUN_H */
