// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "metrics/perf_run.h"
#include "metrics/perf_stat.h"
#include "metrics/perf_table.h"

#define HEADING "Performance counter stats for "
#define FILE_HEADING "# started on "
#define DIGITS "0123456789"
#define MAX_WRAPPED 1024

struct perf_reading {
	const char *file;
	struct sample_set *set;
	const struct perf_others *others; /* or NULL */
	size_t earlier_runs; /* in the set, from other files */
	struct perf_run run;
	uint64_t line; /* that an error is about */
	uint64_t other_lines, other_bytes;
	struct unread unread; /* the set's, and this file's */
	bool in_heading; /* whose command has several lines */
	struct perf_table table;
	/* A row of text waits for the next line, to which mail may have moved its end. */
	struct {
		uint64_t line; /* 0 if there is none */
		struct perf_row row;
		char text[MAX_WRAPPED];
	} held;
};

/* Rows of text with no heading, time stamp or elapsed time may be the program's own output. */
static bool is_loose(const struct perf_run *run)
{
	return run->form == PERF_TEXT && !run->headed && !run->ended && !run->has_intervals &&
	       !run->has_table;
}

static int save_run(struct perf_reading *reading, struct error *error)
{
	uint64_t bad_line = perf_run_check(&reading->run, error);

	reading->line = bad_line ?: reading->line;
	if (bad_line)
		return -1;
	return perf_run_save(&reading->run, reading->set, error);
}

/* Ends the run, as another begins. If that is the summary of its intervals, it takes its place. */
static int end_run(struct perf_reading *reading, bool summary_follows, struct error *error)
{
	struct perf_run *run = &reading->run;
	bool keep = run->sample.count && !is_loose(run) && !(summary_follows && run->has_intervals);
	int failed = keep ? save_run(reading, error) : 0;

	if (run->sample.count && is_loose(run))
		unread_add(&reading->unread, reading->file, run->first.line, run->first.text,
			   run->sample.count);
	perf_run_clear(run);
	return failed;
}

/* @rest is like "'./a.out -v' (5 runs):". */
static int take_heading(struct perf_reading *reading, const char *rest, struct error *error)
{
	const char *close = strrchr(rest, '\'');
	struct perf_run *run = &reading->run;

	if (end_run(reading, true, error))
		return -1;
	reading->table.columns = 0;
	reading->in_heading = !strstr(rest, "':") && !strstr(rest, "):");
	run->headed = true;
	run->repeated = close && strstr(close, " runs)");
	if (*rest == '\'' && close > rest)
		TEXT_SET(run->command, "%.*s", (int)(close - rest - 1), rest + 1);
	return 0;
}

/* The end of a torn row has no time stamp, and would pass for the summary of the intervals. */
static bool is_end_of_torn(const struct perf_run *run, const struct perf_row *row)
{
	return isnan(row->time_s) &&
	       (run->in_torn_row ||
		(run->has_intervals && row->form == PERF_TEXT && row->starts_group));
}

static bool belongs(const struct perf_run *run, const struct perf_row *row)
{
	if (is_end_of_torn(run, row))
		return false;
	if (!*row->event && !row->convincing && !(run->headed && !run->ended))
		return run->first.line && run->form == row->form && !run->ended &&
		       (!*row->metric.name || !row->starts_group);
	if (row->form != PERF_TEXT)
		return true;
	if (!isnan(row->time_s))
		return row->convincing || !*row->cgroup;
	/* Intervals come while the program still prints; their summary has a heading. */
	if (run->has_intervals)
		return !*row->event;
	if (run->sample.count && run->form != PERF_TEXT)
		return false;
	if (row->is_time && strcmp(row->event, PERF_ELAPSED))
		return run->ended;
	return row->convincing || (run->headed && !run->ended);
}

static int take_row(struct perf_reading *reading, struct perf_row *row, struct error *error)
{
	struct perf_run *run = &reading->run;

	perf_run_complete(run, row);
	if (perf_run_is_over(run, row) &&
	    end_run(reading, row->form == run->form && isnan(row->time_s), error))
		return -1;
	reading->in_heading = false;
	if (row->is_time)
		reading->table.columns = 0;
	return perf_run_add(run, row, reading->line, error);
}

static int take_cells(struct perf_reading *reading, struct error *error)
{
	for (size_t i = 0; i < reading->table.columns; i++) {
		struct perf_row row;

		perf_table_cell(&reading->table, i, &row);
		if (take_row(reading, &row, error))
			return -1;
	}
	return 0;
}

static int release_held(struct perf_reading *reading, struct error *error)
{
	if (!reading->held.line)
		return 0;
	reading->line = reading->held.line;
	reading->held.line = 0;
	return take_row(reading, &reading->held.row, error);
}

/* Whether @text is the rest of the line that is held: its share, or its metric's label. */
static bool is_rest_of(const char *held, const char *text)
{
	const char *hash = strchr(held, '#'), *label;
	struct perf_row row;
	double value;

	if (!*text || strstr(held, "%)") || strstr(held, "%]"))
		return false;
	if (!hash)
		return strchr("([", *text) && strchr(text, '%');
	label = hash + 1 + strspn(hash + 1, " \t");
	if (!*label)
		return perf_metric_read_value(text, &value);
	if (strchr(text, '#') || perf_text_row(text, &row))
		return false;
	if (strstr(text, "%)") || strstr(text, "% )") || strstr(text, "%]"))
		return true;
	perf_text_row(held, &row);
	return !strchr(row.metric.name, '_') && !strpbrk(text, "(:") && strchr(text, '_');
}

static bool join_held(struct perf_reading *reading, const char *text)
{
	struct perf_row row;

	if (!reading->held.line || !is_rest_of(reading->held.text, text) ||
	    !perf_text_row(TEXT_ADD(reading->held.text, " %s", text), &row))
		return false;
	reading->held.row = row;
	return true;
}

/* Between a heading and its elapsed time, whatever has a figure should be perf's. */
static bool looks_like_count(const struct perf_reading *reading, const char *text)
{
	const struct perf_run *run = &reading->run;
	const char *gap = text + strspn(text, DIGITS ".,'");
	struct perf_row row;

	/* --table lists each run's time: "0.52 (+0.01) #". */
	if (!strpbrk(text, DIGITS "<") || strstr(text, " (+0") || strstr(text, " (-0") ||
	    (strstr(text, ") #") && run->repeated))
		return false;
	if ((run->headed && !run->ended && !reading->in_heading) || perf_row_resembles(text))
		return true;
	if (reading->table.columns && strspn(text, DIGITS))
		return true;
	return perf_text_row(text, &row) &&
	       (row.convincing || (gap > text && !strncmp(gap, "  ", 2)));
}

static int take_other(struct perf_reading *reading, struct line *line, const char *text,
		      struct error *error)
{
	if (perf_csv_resembles(text))
		return error_set(
			error,
			"this row of CSV is not as perf wrote it: it was edited, or the program printed into it; use the original file, or save one with perf stat -o FILE");
	if (strstr(text, "\"counter-value\"") && strstr(text, "\"event\""))
		return error_set(
			error,
			"this row of JSON is damaged: it was edited, or the program printed into it; use the original file, or save one with perf stat -o FILE");
	reading->other_bytes += line->length;
	if (++reading->other_lines > PERF_STAT_MAX_OTHER_LINES ||
	    reading->other_bytes > PERF_STAT_MAX_OTHER_BYTES)
		return error_set(
			error,
			"over %d lines or %d MiB are not perf's; keep its output apart with perf stat -o FILE",
			PERF_STAT_MAX_OTHER_LINES, PERF_STAT_MAX_OTHER_BYTES >> 20);
	if (looks_like_count(reading, text))
		unread_add(&reading->unread, reading->file, line->number, text, 1);
	if (strstr(text, "':") || strstr(text, "):"))
		reading->in_heading = false;
	if (reading->others)
		reading->others->take(reading->others->context, line);
	return 0;
}

static int take_text(struct perf_reading *reading, struct line *line, const char *text,
		     struct error *error)
{
	const struct perf_run *run = &reading->run;
	struct perf_table *table = &reading->table;
	struct perf_row row;
	const char *time;

	if (perf_table_read_values(table, text))
		return take_cells(reading, error);
	if (strpbrk(text, DIGITS "<#,;|") &&
	    (perf_json_row(text, &row) || perf_csv_row(text, &row) || perf_text_row(text, &row)) &&
	    belongs(run, &row)) {
		if (row.form != PERF_TEXT || row.is_time || strlen(text) >= MAX_WRAPPED)
			return take_row(reading, &row, error);
		reading->held.line = line->number;
		reading->held.row = row;
		TEXT_SET(reading->held.text, "%s", text);
		return 0;
	}
	if (perf_table_read_json(table, text)) {
		int failed = take_cells(reading, error);

		table->columns = 0;
		return failed;
	}
	if (perf_table_read_labels(table, text,
				   run->headed && !run->first.line && !reading->in_heading))
		return 0;
	/* A progress report leaves its line open, and perf's row then follows it. */
	time = perf_row_find_time(line->text);
	if (time && time > text && (perf_csv_row(time, &row) || perf_text_row(time, &row)) &&
	    belongs(run, &row))
		return take_row(reading, &row, error);
	if (time)
		perf_run_miss_row(&reading->run, strtod(time, NULL));
	return take_other(reading, line, text, error);
}

static int take_line(struct perf_reading *reading, struct line *line, struct error *error)
{
	/* Mail quotes with ">". */
	const char *text = line->text + strspn(text_make_plain(line->text), "> \t");
	const char *heading = strstr(text, HEADING);

	if (join_held(reading, text))
		return 0;
	if (release_held(reading, error))
		return -1;
	reading->line = line->number;
	if (line->number > PERF_STAT_MAX_LINES)
		return error_set(error, "there are over %d lines; use a longer interval",
				 PERF_STAT_MAX_LINES);
	if (heading)
		return take_heading(reading, heading + strlen(HEADING), error);
	if (!strncmp(text, FILE_HEADING, strlen(FILE_HEADING)))
		return end_run(reading, false, error);
	return take_text(reading, line, text, error);
}

/* Loose rows count only in a file that has nothing better. */
static int finish(struct perf_reading *reading, struct error *error)
{
	if (release_held(reading, error))
		return -1;
	if (reading->set->count == reading->earlier_runs)
		return save_run(reading, error);
	return end_run(reading, false, error);
}

static int read_lines(struct lines *lines, struct perf_reading *reading, struct error *error)
{
	struct line line;
	int status;

	do {
		status = lines_next(lines, &line, error);
		if (status < 0)
			return -1;
		if (status ? take_line(reading, &line, error) : finish(reading, error))
			return error_prefix(error, "%s:%" PRIu64 ": ", lines_name(lines),
					    reading->line);
	} while (status);
	return 0;
}

static int say_none(const struct perf_reading *reading, struct error *error)
{
	const struct unread *earlier = &reading->set->unread;

	error_set(
		error,
		"%s holds no counts from perf stat; perf prints them to standard error, so save them with -o FILE",
		reading->file);
	if (reading->unread.count && !earlier->count)
		TEXT_ADD(error->text, "; these lines could not be read: %s", reading->unread.first);
	return PERF_STAT_NONE;
}

int perf_stat_read(struct lines *lines, const struct perf_others *others, struct sample_set *set,
		   struct error *error)
{
	struct perf_reading *reading = xcalloc(1, sizeof(*reading));
	int status;

	reading->file = lines_name(lines);
	reading->set = set;
	reading->others = others;
	reading->earlier_runs = set->count;
	reading->unread = set->unread;
	status = read_lines(lines, reading, error);
	if (!status && set->count == reading->earlier_runs)
		status = say_none(reading, error);
	else
		set->unread = reading->unread;
	perf_run_clear(&reading->run);
	free(reading);
	return status;
}

int perf_stat_read_file(const char *file, struct sample_set *set, struct error *error)
{
	struct lines *lines = lines_open(file, PERF_STAT_MAX_LINE, error);
	bool failed = !lines || perf_stat_read(lines, NULL, set, error);

	lines_close(lines);
	return failed ? -1 : 0;
}
