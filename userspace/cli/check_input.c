// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/check_input.h"
#include "evidence/reader.h"
#include "gate/contract_file.h"

bool check_sources_are_live(const struct check_sources *sources)
{
	const struct live_options *live = &sources->live;

	return sources->command || live->device || live->output || live->probe ||
	       live->duration_ps || live->period_ns;
}

bool check_sources_have_run(const struct check_sources *sources)
{
	return sources->evidence || sources->command || sources->live.duration_ps;
}

int check_sources_protect(const struct check_sources *sources, const struct reports *reports,
			  struct error *error)
{
	const char *const inputs[] = { sources->contract, sources->evidence, sources->sweep,
				       sources->baseline };
	unsigned int dashes = 0;

	for (size_t i = 0; i < ARRAY_SIZE(inputs); i++)
		dashes += inputs[i] && !strcmp(inputs[i], "-");
	if (dashes > 1)
		return error_set(error, "only one file can come from standard input");
	for (size_t i = 0; i < ARRAY_SIZE(inputs); i++)
		if (reports_protect(reports, inputs[i], error))
			return -1;
	return reports_protect(reports, sources->live.output, error);
}

static void show_progress(double share, uint64_t records)
{
	if (isnan(share))
		command_progress("reading evidence: %" PRIu64 " records", records);
	else
		command_progress("reading evidence: %.0f%%", 100 * share);
}

/* Reads @lines, which may be NULL after an error, as a sweep if @as_sweep; and closes it. */
static int read_lines(struct lines *lines, const struct time_range *range, bool as_sweep,
		      struct check_input *input, struct error *error)
{
	const struct evidence_source source = { lines, range, show_progress };
	struct sweep_feed feed = { &input->sweep, &input->contract };

	if (!lines)
		return -1;
	free(input->recording);
	input->recording = as_sweep ? evidence_read_each(&source, sweep_take, &feed, error) :
				      evidence_read(&source, error);
	command_progress_end();
	lines_close(lines);
	return input->recording ? 0 : -1;
}

static int open_scratch(struct error *error)
{
	const char *folder = getenv("TMPDIR") ?: "/tmp";
	char name[PATH_MAX];
	int fd = mkostemp(TEXT_SET(name, "%s/pcie-gate.XXXXXX", folder), O_CLOEXEC);

	if (fd < 0)
		return error_set(
			error,
			"cannot keep the evidence in %.500s: %s; set TMPDIR, or give -o FILE",
			folder, strerror(errno));
	unlink(name);
	return fd;
}

/* The verdict comes from the evidence as written, just as it would later and elsewhere. */
static struct lines *record_live(const struct check_sources *sources,
				 const struct contract *contract, struct error *error)
{
	static const char scratch_name[] = "the temporary evidence";
	const char *file = sources->live.output;
	struct lines *lines = NULL;
	struct live live;
	int fd = -1;

	if (live_open(&sources->live, sources->command, &live, error))
		return NULL;
	live.job.contract_sha256 = contract->sha256;
	if (file) {
		live.writer = evidence_writer_create(file, error);
	} else {
		fd = open_scratch(error);
		live.writer = fd < 0 ? NULL : evidence_writer_attach(fd, scratch_name, error);
	}
	if (!live_close(&live, live.writer ? live_record(&live, error) : -1, error)) {
		if (!file)
			lseek(fd, 0, SEEK_SET);
		lines = file ? lines_open(file, EVIDENCE_MAX_LINE, error) :
			       lines_attach(fd, scratch_name, EVIDENCE_MAX_LINE, error);
	}
	if (fd >= 0)
		close(fd);
	return lines;
}

static int check_range(const struct recording *recording, struct error *error)
{
	const struct time_range *range = &recording->range;

	if (!range->chosen || recording->problems.count || recording->total.intervals)
		return 0;
	return error_set(error,
			 "the chosen window holds no two snapshots; --from and --to count device "
			 "time, in which the run lasts %s",
			 format_time(recording->length_s).text);
}

static int load_baseline(const char *file, struct check_input *input, struct error *error)
{
	if (read_lines(lines_open(file, EVIDENCE_MAX_LINE, error), NULL, false, input, error))
		return error_prefix(error, "the baseline: ");
	input->old_recording = input->recording;
	input->recording = NULL;
	run_examine(&input->contract, input->old_recording, &input->old);
	if (baseline_check(&input->old, error))
		return error_prefix(error, "%.200s: ", file);
	return 0;
}

static int load(const struct check_sources *sources, struct check_input *input, struct error *error)
{
	bool has_run = check_sources_have_run(sources);
	const struct time_range *range = &sources->range;
	struct lines *lines;

	if (!has_run && (range->chosen || check_sources_are_live(sources)))
		return error_set(error, "a sweep alone takes no window and no option of record; "
					"add --evidence FILE, or a workload after --");
	if (contract_file_read(sources->contract, &input->contract, error))
		return -1;
	if (sources->baseline && load_baseline(sources->baseline, input, error))
		return -1;
	if (sources->sweep && read_lines(lines_open(sources->sweep, EVIDENCE_MAX_LINE, error), NULL,
					 true, input, error))
		return -1;
	if (!has_run)
		return 0;
	lines = sources->evidence ? lines_open(sources->evidence, EVIDENCE_MAX_LINE, error) :
				    record_live(sources, &input->contract, error);
	if (read_lines(lines, range, false, input, error))
		return -1;
	return check_range(input->recording, error);
}

int check_input_judge(const struct check_sources *sources, struct judging judging,
		      struct check_input *input, struct verdict *verdict, struct error *error)
{
	if (load(sources, input, error))
		return -1;
	if (sources->sweep)
		judging.sweep = &input->sweep;
	if (sources->baseline)
		judging.baseline = &input->old;
	judging.is_sweep_step = !check_sources_have_run(sources);
	verdict_reach(&input->contract, input->recording, judging, verdict);
	return 0;
}

void check_input_release(struct check_input *input)
{
	free(input->recording);
	free(input->old_recording);
	input->recording = NULL;
	input->old_recording = NULL;
}
