// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "evidence/format.h"
#include "evidence/reader.h"
#include "metrics/device_metrics.h"
#include "metrics/perf_stat.h"
#include "metrics/sample_file.h"
#include "metrics/workload_metrics.h"

_Static_assert(PERF_STAT_MAX_LINE == EVIDENCE_MAX_LINE,
	       "a file is opened before its kind is known");

/* Takes @recording, which is NULL after an error, and frees it. */
static int add_recording(struct recording *recording, const char *name, struct sample_set *set,
			 struct error *error)
{
	int failed = recording ? device_metrics_add(recording, name, set, error) : -1;

	free(recording);
	return failed;
}

/* What a program printed beside perf, or with no perf at all. */
struct program_output {
	struct benchmark_reader *reader;
	struct benchmark benchmark;
	bool failed;
	struct error why;
};

static void take_other(void *context, struct line *line)
{
	struct program_output *output = context;

	if (!output->failed && benchmark_reader_take(output->reader, line, &output->why)) {
		output->failed = true;
		error_prefix(&output->why, "line %" PRIu64 ": ", line->number);
	}
}

/* The set's runs from @first on are perf's, of this file. */
static int add_beside(const struct program_output *output, const char *name, size_t first,
		      struct sample_set *set, struct error *error)
{
	const struct benchmark *benchmark = &output->benchmark;

	if (!workload_is_known_tool(benchmark))
		return 0;
	if (output->failed)
		notes_add(&set->warnings, "%s: the rate of %s is left out: %s.", name,
			  benchmark->tool, output->why.text);
	else if (benchmark->count != set->count - first)
		notes_add(
			&set->warnings,
			"%s: the rate of %s is left out, as the numbers of runs differ: %zu, and %zu of perf.",
			name, benchmark->tool, benchmark->count, set->count - first);
	else
		return workload_metrics_add(benchmark, first, set, error);
	return 0;
}

/* @error says that perf's reader found nothing. */
static int add_alone(const struct program_output *output, const char *name, struct sample_set *set,
		     struct error *error)
{
	if (!output->failed)
		return workload_metrics_add(&output->benchmark, set->count, set, error);
	if (workload_is_known_tool(&output->benchmark))
		return error_set(error, "%s: %s", name, output->why.text);
	TEXT_ADD(error->text, ". As a benchmark's output: %s", output->why.text);
	return -1;
}

static int read_output(struct lines *lines, const struct benchmark_choice *choice,
		       struct sample_set *set, struct error *error)
{
	struct program_output *output = xcalloc(1, sizeof(*output));
	const struct perf_others others = { take_other, output };
	size_t first = set->count;
	int status;

	output->reader = benchmark_reader_new();
	status = perf_stat_read(lines, &others, set, error);
	if (status >= 0 && !output->failed)
		output->failed = benchmark_reader_finish(output->reader, choice, &output->benchmark,
							 &output->why);
	if (status == PERF_STAT_NONE)
		status = add_alone(output, lines_name(lines), set, error);
	else if (!status)
		status = add_beside(output, lines_name(lines), first, set, error);
	benchmark_reader_free(output->reader);
	free(output);
	return status;
}

static int read_lines(struct lines *lines, const struct benchmark_choice *choice,
		      struct sample_set *set, struct error *error)
{
	const struct evidence_source source = { lines, NULL, NULL };
	struct line line;
	int status;

	do
		status = lines_next(lines, &line, error);
	while (status > 0 && strspn(line.text, " \t") == line.length);
	if (status <= 0)
		return status ?: error_set(error, "%s is empty", lines_name(lines));
	lines_unread(lines);
	if (strstr(line.text, "\"" EVIDENCE_FORMAT "\""))
		return add_recording(evidence_read(&source, error), lines_name(lines), set, error);
	return read_output(lines, choice, set, error);
}

int sample_file_read(const char *file, const struct benchmark_choice *choice,
		     struct sample_set *set, struct error *error)
{
	struct lines *lines = lines_open(file, EVIDENCE_MAX_LINE, error);
	int failed = lines ? read_lines(lines, choice, set, error) : -1;

	lines_close(lines);
	return failed;
}

int sample_file_read_evidence(const char *file, const char *name, struct sample_set *set,
			      double *host_s, struct error *error)
{
	struct recording *recording = evidence_read_file(file, error);

	if (recording)
		*host_s = recording->total.host_s;
	return add_recording(recording, name, set, error);
}
