// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>
#include <string.h>

#include "evidence/format.h"
#include "evidence/reader.h"
#include "metrics/device_metrics.h"
#include "metrics/perf_stat.h"
#include "metrics/sample_file.h"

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

static int read_lines(struct lines *lines, struct sample_set *set, struct error *error)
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
	return perf_stat_read(lines, set, error);
}

int sample_file_read(const char *file, struct sample_set *set, struct error *error)
{
	struct lines *lines = lines_open(file, EVIDENCE_MAX_LINE, error);
	int failed = lines ? read_lines(lines, set, error) : -1;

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
