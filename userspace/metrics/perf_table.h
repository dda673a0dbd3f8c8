/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tables of perf iostat and of perf stat --metric-only: labels over rows of values. */
#ifndef METRICS_PERF_TABLE_H
#define METRICS_PERF_TABLE_H

#include "metrics/perf_row.h"

#define PERF_TABLE_MAX_COLUMNS 256

/* All zeros is no table. */
struct perf_table {
	size_t columns;
	char separator; /* 0 for text */
	bool is_iostat; /* its cells are counts */
	struct perf_metric column[PERF_TABLE_MAX_COLUMNS]; /* with the values of the last row */
	struct perf_row prefix; /* the time and place of that row */
};

/*
 * Each returns whether @line is what it reads, and changes the labels only if so. Labels that
 * any program might print are taken only if the line is @expected to be perf's.
 */
bool perf_table_read_labels(struct perf_table *table, const char *line, bool expected);
bool perf_table_read_values(struct perf_table *table, const char *line);
/* A row of perf stat -j --metric-only, which holds both. */
bool perf_table_read_json(struct perf_table *table, const char *line);

/* One cell of the last row. */
void perf_table_cell(const struct perf_table *table, size_t column, struct perf_row *row);

#endif /* METRICS_PERF_TABLE_H */
