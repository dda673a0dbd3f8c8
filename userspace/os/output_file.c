// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <json-c/json.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/format_names.h"
#include "os/lines.h"
#include "os/output_file.h"

/* A recording that has gained a title, or lost its header, shows what it is within these. */
#define HEAD_LINES 32
#define LONGEST_LINE (1 << 20)

static int cannot_write(const char *name, struct error *error)
{
	return error_set(error, "cannot write to %.500s: %s", name, strerror(errno));
}

static const char *text_at(struct json_object *record, const char *key)
{
	return json_object_get_string(json_object_object_get(record, key)) ?: "";
}

/* A header may be damaged, or be spelled with JSON's escapes. */
static bool is_record(const char *line)
{
	struct json_object *record = json_tokener_parse(line);
	const char *format = text_at(record, "format");
	bool found = strstr(line, "\"" EVIDENCE_FORMAT "\"") ||
		     strstr(line, "\"" RESULTS_FORMAT "\"") || !strcmp(format, EVIDENCE_FORMAT) ||
		     !strcmp(format, RESULTS_FORMAT) ||
		     !strcmp(text_at(record, "type"), "snapshot");

	json_object_put(record);
	return found;
}

/* It reads as every reader does, so no form that opens as a recording is missed. */
static int check_replaceable(const char *name, struct error *error)
{
	struct lines *lines = lines_open(name, LONGEST_LINE, error);
	int status = lines ? 1 : -1;
	bool found = false;
	struct line line;

	for (int seen = 0; status > 0 && !found && seen < HEAD_LINES;) {
		status = lines_next(lines, &line, error);
		if (status > 0 && line.text[strspn(line.text, " \t")]) {
			found = is_record(line.text);
			seen++;
		}
	}
	lines_close(lines);
	if (found)
		return error_set(
			error,
			"%.500s is a recording, which is never overwritten; choose another name",
			name);
	if (status < 0)
		return error_set(
			error,
			"%.500s cannot be read as text, so it may be a recording, which is never overwritten; choose another name, or remove it first",
			name);
	return 0;
}

/* The absolute name that @name has or would have, with links followed. */
static char *resolve(const char *name, char path[PATH_MAX])
{
	char folder[PATH_MAX], file[PATH_MAX];

	if (realpath(name, path))
		return path;
	if (!realpath(dirname(TEXT_SET(folder, "%s", name)), path))
		return text_set(path, PATH_MAX, "%s", name);
	return text_add(path, PATH_MAX, "/%s", basename(TEXT_SET(file, "%s", name)));
}

bool output_file_is_same(const char *a, const char *b)
{
	char path_a[PATH_MAX], path_b[PATH_MAX];
	struct stat status_a, status_b;

	if (!stat(a, &status_a) && S_ISREG(status_a.st_mode) &&
	    !(strcmp(b, "-") ? stat(b, &status_b) : fstat(STDIN_FILENO, &status_b)))
		return status_a.st_dev == status_b.st_dev && status_a.st_ino == status_b.st_ino;
	return !strcmp(resolve(a, path_a), resolve(b, path_b));
}

static bool is_direct(const char *name)
{
	struct stat status;

	return !strncmp(name, "/dev/fd/", strlen("/dev/fd/")) ||
	       !strncmp(name, "/dev/std", strlen("/dev/std")) ||
	       (!stat(name, &status) && !S_ISREG(status.st_mode));
}

int output_file_check(const char *name, struct error *error)
{
	char path[PATH_MAX];
	struct stat status;

	if (!strcmp(name, "-"))
		return 0;
	if (!*name || (!stat(name, &status) && S_ISDIR(status.st_mode)))
		return error_set(error, "\"%.500s\" is not the name of a file", name);
	if (!stat(name, &status) && S_ISREG(status.st_mode) && status.st_size &&
	    check_replaceable(name, error))
		return -1;
	if (is_direct(name))
		return 0;
	if ((access(name, W_OK) && errno != ENOENT) || access(dirname(resolve(name, path)), W_OK))
		return cannot_write(name, error);
	return 0;
}

int output_file_open(const char *name, struct output_file *file, struct error *error)
{
	*file = (struct output_file){ .out = stdout };
	if (output_file_check(name, error))
		return -1;
	if (!strcmp(name, "-"))
		return 0;
	if (is_direct(name)) {
		file->out = fopen(TEXT_SET(file->name, "%s", name), "ae");
	} else {
		TEXT_SET(file->temporary, "%s.%d.tmp", resolve(name, file->name), getpid());
		file->out = fopen(file->temporary, "wxe");
	}
	if (!file->out)
		return cannot_write(name, error);
	return 0;
}

int output_file_close(struct output_file *file, struct error *error)
{
	bool failed;

	if (file->out == stdout)
		return 0;
	failed = ferror(file->out);
	if (!fclose(file->out) && !failed &&
	    (!*file->temporary || !rename(file->temporary, file->name)))
		return 0;
	cannot_write(file->name, error);
	if (*file->temporary)
		unlink(file->temporary);
	return -1;
}
