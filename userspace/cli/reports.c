// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>

#include "cli/reports.h"
#include "os/output_file.h"

static bool is_file(const char *name)
{
	return name && strcmp(name, "-");
}

static unsigned int count_dashes(const struct reports *reports)
{
	unsigned int dashes = 0;

	for (size_t i = 0; i < REPORT_FILE_COUNT; i++)
		dashes += reports->file[i] && !is_file(reports->file[i]);
	return dashes;
}

static int check_apart(const char *report, const char *other, struct error *error)
{
	if (!is_file(report) || !other || !output_file_is_same(report, other))
		return 0;
	return error_set(error, "%.500s is named twice; give the report a file of its own", report);
}

int reports_protect(const struct reports *reports, const char *input, struct error *error)
{
	for (size_t i = 0; i < REPORT_FILE_COUNT; i++)
		if (check_apart(reports->file[i], input, error))
			return -1;
	return 0;
}

int reports_check(const struct reports *reports, struct error *error)
{
	if (count_dashes(reports) + reports->json > 1)
		return error_set(error, "only one report can go to standard output");
	for (size_t i = 0; i < REPORT_FILE_COUNT; i++) {
		for (size_t j = i + 1; j < REPORT_FILE_COUNT; j++)
			if (check_apart(reports->file[i], reports->file[j], error))
				return -1;
		if (reports->file[i] && output_file_check(reports->file[i], error))
			return -1;
	}
	return 0;
}

int reports_write(const struct reports *reports, report_print_fn *print, const void *subject,
		  struct error *error)
{
	struct output_file file;

	if (!count_dashes(reports))
		print(stdout, reports->json ? REPORT_JSON : REPORT_TEXT, reports->full, subject);
	for (enum report_format format = 0; format < REPORT_FILE_COUNT; format++) {
		if (!reports->file[format])
			continue;
		if (output_file_open(reports->file[format], &file, error))
			return -1;
		print(file.out, format, reports->full, subject);
		if (output_file_close(&file, error))
			return -1;
	}
	return 0;
}
