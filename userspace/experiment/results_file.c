// SPDX-License-Identifier: GPL-2.0-or-later
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "experiment/results_file.h"
#include "experiment/results_format.h"
#include "os/lines.h"
#include "os/output_file.h"

static int cannot(const char *verb, const char *name, struct error *error)
{
	return error_set(error, "cannot %s %.500s: %s; fix that, or give another folder with -o",
			 verb, name, strerror(errno));
}

static struct json_object *parse(const struct line *line)
{
	struct json_tokener *tokener = must_have(json_tokener_new());
	struct json_object *record;

	json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
	record = json_tokener_parse_ex(tokener, line->text, (int)line->length + 1);
	json_tokener_free(tokener);
	return record;
}

static int take_line(struct results *results, const struct plan *plan, const struct line *line,
		     struct error *error)
{
	struct json_object *record;
	int failed;

	if (line->number > RESULTS_MAX_LINES)
		return error_set(error, "there are over %d lines", RESULTS_MAX_LINES);
	if (strspn(line->text, " \t") == line->length)
		return 0;
	record = parse(line);
	results->lacks_newline = record && !line->ended;
	results->ends_in_mid_record = !record && !line->ended && *line->text == '{';
	if (results->ends_in_mid_record)
		return 0;
	if (results->has_header) {
		failed = record ? results_take_record(results->experiment, record, error) :
				  error_set(error, "this is not JSON");
		if (failed)
			TEXT_ADD(error->text, "; restore the file, or give a new folder with -o");
	} else {
		results->experiment = results_take_header(plan, record, error);
		results->has_header = results->experiment;
		failed = results->has_header ? 0 : -1;
	}
	json_object_put(record);
	return failed;
}

static int read_file(struct results *results, const struct plan *plan, struct error *error)
{
	struct lines *lines = lines_open(results->file, RESULTS_MAX_LINE, error);
	struct line line;
	int status = lines ? 1 : -1;

	while (status > 0 && (status = lines_next(lines, &line, error)) > 0)
		if (take_line(results, plan, &line, error))
			status =
				error_prefix(error, "%s:%" PRIu64 ": ", results->file, line.number);
	lines_close(lines);
	return status;
}

static int take_lock(struct results *results, struct error *error)
{
	results->lock = open(results->file, O_RDONLY | O_CLOEXEC);
	if (results->lock < 0)
		return cannot("open", results->file, error);
	if (flock(results->lock, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK)
		return error_set(
			error,
			"an experiment is running in %.500s; wait for it, or look at it with --report",
			results->folder);
	return 0;
}

int results_open(const char *folder, const struct plan *plan, bool exclusive,
		 struct results *results, struct error *error)
{
	*results = (struct results){ folder, .fd = -1, .lock = -1 };
	TEXT_SET(results->file, "%s/" RESULTS_FILE_NAME, folder);
	if (access(results->file, F_OK))
		return errno == ENOENT ? 0 : cannot("open", results->file, error);
	if (exclusive && take_lock(results, error))
		return -1;
	return read_file(results, plan, error);
}

static int is_visible(const struct dirent *entry)
{
	return *entry->d_name != '.';
}

static bool is_empty(const char *folder)
{
	struct dirent **entries = NULL;
	int count = scandir(folder, &entries, is_visible, alphasort);

	for (int i = 0; i < count; i++)
		free(entries[i]);
	free(entries);
	return !count;
}

static int create(struct results *results, struct error *error)
{
	if (mkdir(results->folder, 0777) && errno != EEXIST)
		return cannot("create", results->folder, error);
	/* Each run clears the names of its own files. */
	if (!is_empty(results->folder))
		return error_set(error, "%.500s holds other files; give a new folder with -o",
				 results->folder);
	results->fd = open(results->file, O_RDWR | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666);
	if (results->fd < 0)
		return cannot("create", results->file, error);
	return take_lock(results, error);
}

/* Cuts off the part of a record that a crash left; its run is made again. */
static int cut_last_line(int fd)
{
	off_t end = lseek(fd, 0, SEEK_END);
	char last;

	for (; end > 0; end--) {
		if (pread(fd, &last, 1, end - 1) != 1)
			return -1;
		if (last == '\n' || last == '\r')
			break;
	}
	return ftruncate(fd, end);
}

static int reopen(struct results *results, struct error *error)
{
	results->fd = open(results->file, O_RDWR | O_APPEND | O_CLOEXEC);
	if (results->fd < 0 || (results->ends_in_mid_record && cut_last_line(results->fd)) ||
	    (results->lacks_newline && dprintf(results->fd, "\n") < 0))
		return cannot("write to", results->file, error);
	return 0;
}

/* Saves @record, passes it to the experiment unless it is the header, and frees it. */
static int append(struct results *results, struct json_object *record, struct error *error)
{
	const char *text = json_object_to_json_string_ext(record, JSON_C_TO_STRING_NOSLASHESCAPE);
	int failed = 0;

	if (dprintf(results->fd, "%s\n", text) < 0 || fdatasync(results->fd))
		failed = cannot("write to", results->file, error);
	else if (results->has_header)
		failed = results_take_record(results->experiment, record, error);
	results->has_header = true;
	json_object_put(record);
	return failed;
}

int results_begin(struct results *results, struct error *error)
{
	if (results->lock < 0 ? create(results, error) : reopen(results, error))
		return -1;
	if (!results->has_header && append(results, results_header(results->experiment), error))
		return -1;
	return append(results, results_start(), error);
}

int results_keep_plan(const struct results *results, const char *text, struct error *error)
{
	struct output_file file;
	char name[PATH_MAX];

	TEXT_SET(name, "%s/" RESULTS_PLAN_NAME, results->folder);
	if (!access(name, F_OK))
		return 0;
	if (output_file_open(name, &file, error))
		return -1;
	fputs(text, file.out);
	return output_file_close(&file, error);
}

int results_add(struct results *results, const struct run_report *report, struct error *error)
{
	return append(results, results_run(results->experiment, report), error);
}

void results_close(struct results *results)
{
	if (results->fd >= 0)
		close(results->fd);
	if (results->lock >= 0)
		close(results->lock);
	experiment_free(results->experiment);
}
