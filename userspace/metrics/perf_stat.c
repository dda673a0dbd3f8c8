// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "metrics/perf_run.h"
#include "metrics/perf_stat.h"

#define HEADING "Performance counter stats for "
#define FILE_HEADING "# started on "

struct perf_reading {
	struct sample_set *set;
	size_t earlier_runs; /* in the set, from other files */
	struct perf_run run;
	uint64_t line; /* that an error is about */
	uint64_t other_lines, other_bytes;
};

/* Rows of text with no heading, time stamp or elapsed time may be the program's own output. */
static bool is_loose(const struct perf_run *run)
{
	return run->form == PERF_TEXT && !run->headed && !run->ended && !run->has_intervals;
}

static int save_run(struct perf_reading *reading, struct error *error)
{
	uint64_t bad_line = perf_run_check(&reading->run, error);

	reading->line = bad_line ?: reading->line;
	return bad_line ? -1 : perf_run_save(&reading->run, reading->set, error);
}

/* Ends the run, as another begins. If that is the summary of its intervals, it takes its place. */
static int end_run(struct perf_reading *reading, bool summary_follows, struct error *error)
{
	struct perf_run *run = &reading->run;
	bool keep = run->sample.count && !is_loose(run) && !(summary_follows && run->has_intervals);
	int failed = keep ? save_run(reading, error) : 0;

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
	run->headed = true;
	run->repeated = close && strstr(close, " runs)");
	if (*rest == '\'' && close > rest)
		TEXT_SET(run->command, "%.*s", (int)(close - rest - 1), rest + 1);
	return 0;
}

static bool belongs(const struct perf_run *run, const struct perf_row *row)
{
	if (row->form != PERF_TEXT)
		return true;
	if (!isnan(row->time_s))
		return row->convincing || !*row->cgroup;
	/* Intervals come while the program still prints; their summary has a heading. */
	if (run->has_intervals || (run->sample.count && run->form != PERF_TEXT))
		return false;
	if (row->is_time && strcmp(row->event, PERF_ELAPSED))
		return run->ended;
	return row->convincing || (run->headed && !run->ended);
}

static int take_row(struct perf_reading *reading, const struct perf_row *row, struct error *error)
{
	struct perf_run *run = &reading->run;

	if (perf_run_is_over(run, row) &&
	    end_run(reading, row->form == run->form && isnan(row->time_s), error))
		return -1;
	return perf_run_add(run, row, reading->line, error);
}

static int take_other(struct perf_reading *reading, const struct line *line, struct error *error)
{
	if (strstr(line->text, "\"counter-value\"") && strstr(line->text, "\"event\""))
		return error_set(error, "this row of JSON is damaged; correct it, or remove it");
	reading->other_bytes += line->length;
	if (++reading->other_lines > PERF_STAT_MAX_OTHER_LINES ||
	    reading->other_bytes > PERF_STAT_MAX_OTHER_BYTES)
		return error_set(error, "over %d lines or %d MiB are not perf's; %s",
				 PERF_STAT_MAX_OTHER_LINES, PERF_STAT_MAX_OTHER_BYTES >> 20,
				 "keep its output apart with perf stat -o FILE");
	return 0;
}

static int take_line(struct perf_reading *reading, const struct line *line, struct error *error)
{
	/* Mail quotes with ">". */
	const char *text = line->text + strspn(text_make_plain(line->text), "> \t");
	const char *heading = strstr(text, HEADING);
	struct perf_row row;

	reading->line = line->number;
	if (line->number > PERF_STAT_MAX_LINES)
		return error_set(error, "there are over %d lines; use a longer interval",
				 PERF_STAT_MAX_LINES);
	if (heading)
		return take_heading(reading, heading + strlen(HEADING), error);
	if (!strncmp(text, FILE_HEADING, strlen(FILE_HEADING)))
		return end_run(reading, false, error);
	if (strpbrk(text, "0123456789<") &&
	    (perf_json_row(text, &row) || perf_csv_row(text, &row) || perf_text_row(text, &row)) &&
	    belongs(&reading->run, &row))
		return take_row(reading, &row, error);
	if (perf_csv_resembles(text))
		return error_set(error, "this row of CSV is not as perf wrote it; %s",
				 "use the original file, or remove the row");
	return take_other(reading, line, error);
}

/* Loose rows count only in a file that has nothing better. */
static int finish(struct perf_reading *reading, struct error *error)
{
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
	if (reading->set->count == reading->earlier_runs)
		return error_set(error, "%s holds no counts from perf stat; %s", lines_name(lines),
				 "perf prints them to standard error, so save them with -o FILE");
	return 0;
}

int perf_stat_read(struct lines *lines, struct sample_set *set, struct error *error)
{
	struct perf_reading reading = { .set = set, .earlier_runs = set->count };
	int failed = read_lines(lines, &reading, error);

	perf_run_clear(&reading.run);
	return failed;
}

int perf_stat_read_file(const char *file, struct sample_set *set, struct error *error)
{
	struct lines *lines = lines_open(file, PERF_STAT_MAX_LINE, error);
	int failed = lines ? perf_stat_read(lines, set, error) : -1;

	lines_close(lines);
	return failed;
}
