// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/format_names.h"
#include "os/output_file.h"

#define HEAD_BYTES 4096

static int cannot_write(const char *name, struct error *error)
{
	return error_set(error, "cannot write to %.500s: %s", name, strerror(errno));
}

static bool holds_evidence(const char *name)
{
	static const char mark[] = "\"" EVIDENCE_FORMAT "\"";
	FILE *in = fopen(name, "re");
	char head[HEAD_BYTES];
	size_t length;

	if (!in)
		return false;
	length = fread(head, 1, sizeof(head), in);
	fclose(in);
	return memmem(head, length, mark, strlen(mark));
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
	if (is_direct(name))
		return 0;
	if (holds_evidence(name))
		return error_set(error, "%.500s is a recording, which is never overwritten; %s",
				 name, "choose another name");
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
	return file->out ? 0 : cannot_write(name, error);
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
