/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One line of perf stat's output, in any of its three forms. */
#ifndef METRICS_PERF_ROW_H
#define METRICS_PERF_ROW_H

#include <json-c/json.h>

#include "metrics/perf_metric.h"
#include "metrics/perf_number.h"

#define PERF_ELAPSED "seconds time elapsed"

enum perf_form {
	PERF_TEXT,
	PERF_CSV,
	PERF_JSON,
};

/* A row with no event goes on from the one before, with one more of its metrics or its share. */
struct perf_row {
	enum perf_form form;
	double time_s; /* the end of its interval, or NAN */
	char scope[64]; /* such as "CPU0"; may be empty */
	bool of_thread; /* the scope is one */
	char event[METRIC_NAME_BYTES]; /* if it fills this, it was cut */
	char unit[METRIC_UNIT_BYTES];
	char cgroup[128];
	char count_text[48];
	struct perf_number count;
	enum metric_state state;
	double running;
	struct perf_metric metric;
	char pmu[64]; /* that its metrics are of, where several PMUs have the same ones */
	bool starts_group; /* it has no event, yet does not go on from the row before */
	bool in_table;
	bool is_undefined; /* perf printed the count as nan */
	char decimal; /* the decimal mark that the rest of the line shows, or 0 */
	bool repeated; /* it has the spread that -r adds */
	bool is_time; /* one of the "seconds" lines that end a run */
	bool convincing; /* unlikely to be the program's own output, even with no heading */
};

/* Each returns whether @line is a row of its form, and fills in @row if so. */
bool perf_text_row(const char *line, struct perf_row *row);
bool perf_csv_row(const char *line, struct perf_row *row);
bool perf_json_row(const char *line, struct perf_row *row);
/* Whether a line that is no row looks as if it had been one: surely, in CSV; or perhaps. */
bool perf_csv_resembles(const char *line);
bool perf_row_resembles(const char *line);
/* The end of an interval, anywhere in @line, if it is set out just as perf does that; or NULL. */
const char *perf_row_find_time(const char *line);
/* Takes the time and the scope. */
void perf_json_prefix(struct json_object *object, struct perf_row *row);

/* For those three. Each that returns a size gives the bytes it took from @text, or 0. */
void perf_row_start(struct perf_row *row, enum perf_form form);
size_t perf_row_take_time(struct perf_row *row, const char *text);
size_t perf_row_take_count(struct perf_row *row, const char *text);
/* Takes @word if it is a scope. *@counts_cpus says whether a number of CPUs follows it. */
bool perf_row_take_scope(struct perf_row *row, const char *word, bool *counts_cpus);
/* Takes the PMU out of "cycles [cpu_core]", "cpu_core/cycles/" or "TopdownL1 (cpu_core)". */
void perf_row_take_pmu(struct perf_row *row, const char *name);
/* The length of the " [uncore_imc_0]" at @text, which --no-merge adds to an event; or 0. */
size_t perf_event_suffix_length(const char *text);
/* Whether @word could be an event's name; and whether it could hardly be anything else. */
bool perf_event_is_possible(const char *word);
bool perf_event_is_likely(const char *word);
/* Whether it is like the events that perf has on every CPU. */
bool perf_event_is_generic(const char *word);

#endif /* METRICS_PERF_ROW_H */
