// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "cli/check_suite.h"
#include "cli/suite_record.h"
#include "gate/contract_file.h"
#include "gate/verdict_formats.h"
#include "suite/report.h"

struct suite_check {
	const struct check_sources *given;
	const struct reports *reports;
	struct judging judging;
	struct suite *suite;
	struct suite_result *result;
	bool records; /* into @folder */
	struct suite_folder folder;
	unsigned int resumed;
};

/* The files of one point. */
struct point_files {
	struct check_sources sources; /* it points into the rest */
	char evidence[PATH_MAX], baseline[PATH_MAX];
};

static bool exists(const char *file)
{
	return !access(file, F_OK);
}

/* A point that is to be recorded has no evidence until there is a folder for it. */
static void find_files(const struct suite_check *check, const struct point *point,
		       struct point_files *files)
{
	const char *recordings = check->result->folder, *baselines = check->given->baseline;
	struct check_sources *sources = &files->sources;

	*sources = (struct check_sources){ .contract = point->contract,
					   .evidence = point->evidence,
					   .sweep = point->sweep,
					   .baseline = point->baseline };
	if (point->command && recordings)
		sources->evidence = suite_folder_file(recordings, point, files->evidence);
	if (baselines && exists(suite_folder_file(baselines, point, files->baseline)))
		sources->baseline = files->baseline;
}

static int check_readable(const char *file, struct error *error)
{
	if (!file || !access(file, R_OK))
		return 0;
	return error_set(error, "cannot open %.500s: %s", file, strerror(errno));
}

static int check_point_files(const struct check_sources *sources, const struct reports *reports,
			     struct error *error)
{
	struct contract contract;

	return check_sources_protect(sources, reports, error) ||
	       contract_file_read(sources->contract, &contract, error) ||
	       check_readable(sources->evidence, error) || check_readable(sources->sweep, error) ||
	       check_readable(sources->baseline, error);
}

static int check_baselines(struct suite_check *check, unsigned int found, struct error *error)
{
	const char *folder = check->given->baseline;
	char file[PATH_MAX];

	if (!folder || found == check->suite->count)
		return 0;
	if (!found)
		return error_set(
			error,
			"with --suite, --baseline is a folder of recordings, and %.250s holds none of a point, such as %.350s",
			folder, suite_folder_file(folder, check->suite->point, file));
	notes_add(&check->result->notes, "%s holds a baseline for only %u of the %u points", folder,
		  found, check->suite->count);
	return 0;
}

/* Before anything runs, so that a slip in the last point wastes no run of the others. */
static int check_files(struct suite_check *check, struct error *error)
{
	const struct suite *suite = check->suite;
	unsigned int baselines = 0;
	struct point_files files;

	if (reports_protect(check->reports, suite->file, error))
		return -1;
	for (const struct point *point = suite->point; point < suite->point + suite->count;
	     point++) {
		find_files(check, point, &files);
		if (check_point_files(&files.sources, check->reports, error))
			return suite_blame(suite, point, error);
		baselines += files.sources.baseline == files.baseline;
	}
	return check_baselines(check, baselines, error);
}

static int start_recording(struct suite_check *check, struct error *error)
{
	const struct suite *suite = check->suite;
	struct point_files files;
	char marker[PATH_MAX];

	if (suite_record_start(suite, &check->given->live, &check->folder, error))
		return -1;
	check->result->folder = check->folder.name;
	for (const struct point *point = suite->point; point < suite->point + suite->count;
	     point++) {
		find_files(check, point, &files);
		if (check_sources_protect(&files.sources, check->reports, error))
			return -1;
	}
	return reports_protect(check->reports,
			       TEXT_SET(marker, "%s/" SUITE_UNFINISHED, check->folder.name), error);
}

static int prepare(struct suite_check *check, struct error *error)
{
	const struct check_sources *given = check->given;
	bool has_commands = false;

	for (unsigned int i = 0; i < check->suite->count; i++)
		has_commands = has_commands || check->suite->point[i].command;
	if (!has_commands && (given->evidence || check_sources_are_live(given)))
		return error_set(
			error,
			"every point of %.500s names its own evidence, so --evidence and the options of record would do nothing",
			check->suite->file);
	check->records = has_commands && !given->evidence;
	check->result->folder = given->evidence;
	if (check_files(check, error) || (check->records && start_recording(check, error)))
		return -1;
	/* Last, since a report may go into the new folder. */
	return reports_check(check->reports, error);
}

static char *print_part(enum report_format format, const struct point *point,
			const struct verdict *verdict)
{
	char *text = NULL;
	size_t length;
	FILE *out = must_have(open_memstream(&text, &length));

	if (format == REPORT_HTML)
		verdict_print_html_body(out, verdict);
	else if (format == REPORT_MARKDOWN)
		verdict_print_markdown_lead(out, verdict);
	else if (format == REPORT_JUNIT)
		verdict_print_junit_suite(out, verdict, point->name);
	else
		verdict_print_text(out, verdict, true);
	return must_have(fclose(out) ? NULL : text);
}

static void keep_reports(const struct reports *reports, const struct verdict *verdict,
			 const char *evidence, struct point_result *kept)
{
	if (reports->file[REPORT_HTML])
		kept->html = print_part(REPORT_HTML, kept->point, verdict);
	if (reports->file[REPORT_MARKDOWN])
		kept->markdown = print_part(REPORT_MARKDOWN, kept->point, verdict);
	if (reports->file[REPORT_JUNIT])
		kept->junit = print_part(REPORT_JUNIT, kept->point, verdict);
	if (reports->full)
		kept->text = print_part(REPORT_TEXT, kept->point, verdict);
	if (!reports->json)
		return;
	kept->json = json_object_new_object();
	verdict_add_json(kept->json, verdict);
	json_add_text(kept->json, "name", kept->point->name);
	json_add_text(kept->json, "contract_name", verdict->run.contract->name);
	json_add_text(kept->json, "evidence", evidence);
}

static int judge_point(struct suite_check *check, const struct check_sources *sources,
		       struct error *error)
{
	struct check_input *input = xcalloc(1, sizeof(*input));
	struct verdict *verdict = xcalloc(1, sizeof(*verdict));
	int failed = check_input_judge(sources, check->judging, input, verdict, error);

	if (!failed)
		keep_reports(check->reports, verdict, sources->evidence,
			     suite_result_add(check->result, verdict));
	check_input_release(input);
	free(input);
	free(verdict);
	return failed;
}

static int run_point(struct suite_check *check, const struct point *point, struct error *error)
{
	bool is_live = check->records && point->command, records;
	struct point_files files;

	find_files(check, point, &files);
	records = is_live && !exists(files.evidence);
	check->resumed += is_live && !records;
	command_note("point %u of %u: %s %s", check->result->count + 1, check->suite->count,
		     records ? "recording" : "judging", point->name);
	if (records && suite_record_point(check->suite, point, &check->given->live, &check->folder,
					  files.evidence, error))
		return -1;
	return judge_point(check, &files.sources, error);
}

static void print_suite(FILE *out, enum report_format format, bool full, const void *result)
{
	static void (*const printers[])(FILE *, const struct suite_result *) = {
		[REPORT_HTML] = suite_print_html,   [REPORT_MARKDOWN] = suite_print_markdown,
		[REPORT_JUNIT] = suite_print_junit, [REPORT_JSON] = suite_print_json,
		[REPORT_TEXT] = suite_print_text,
	};

	(void)full;
	printers[format](out, result);
}

static int run_suite(struct suite_check *check, struct error *error)
{
	const struct suite *suite = check->suite;

	if (prepare(check, error))
		return -1;
	for (const struct point *point = suite->point; point < suite->point + suite->count; point++)
		if (run_point(check, point, error))
			return suite_blame(suite, point, error);
	if (check->resumed)
		notes_add(&check->result->notes,
			  "the suite was resumed: an earlier run recorded %u of its points",
			  check->resumed);
	if (reports_write(check->reports, print_suite, check->result, error))
		return -1;
	if (check->records)
		return suite_folder_finish(&check->folder, error);
	return 0;
}

int check_suite(const char *file, const struct check_sources *given, struct judging judging,
		const struct reports *reports, enum outcome *outcome, struct error *error)
{
	struct suite_check check = { given, reports, judging, .suite = suite_read(file, error) };
	int failed;

	if (!check.suite)
		return -1;
	check.result = suite_result_new(check.suite);
	failed = run_suite(&check, error);
	*outcome = check.result->outcome;
	suite_result_free(check.result);
	suite_free(check.suite);
	return failed;
}
