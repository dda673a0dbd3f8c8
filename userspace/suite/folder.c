// SPDX-License-Identifier: GPL-2.0-or-later
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "suite/folder.h"

#define FINGERPRINT_BYTES 128

enum folder_state {
	FOLDER_FRESH, /* it holds no recording of any point */
	FOLDER_RESUMABLE,
	FOLDER_CHANGED, /* unfinished, with another fingerprint */
	FOLDER_FINISHED,
};

static int cannot(const char *verb, const char *name, struct error *error)
{
	return error_set(error, "cannot %s %.500s: %s; fix that, or give another folder with -o",
			 verb, name, strerror(errno));
}

static bool exists(const char *file)
{
	struct stat status;

	return !lstat(file, &status);
}

char *suite_folder_file(const char *folder, const struct point *point, char file[PATH_MAX])
{
	return text_set(file, PATH_MAX, "%s/%s.jsonl", folder, point->stem);
}

char *suite_folder_partial(const struct suite_folder *folder, const struct point *point,
			   char partial[PATH_MAX])
{
	unsigned int attempt = 0;

	while (exists(text_set(partial, PATH_MAX, "%s/%s.jsonl.partial-%u", folder->name,
			       point->stem, ++attempt)))
		continue;
	return partial;
}

int suite_folder_keep(const char *partial, const char *file, struct error *error)
{
	if (exists(file))
		return error_set(error,
				 "%.300s has appeared meanwhile, so the recording stays in %.300s",
				 file, partial);
	if (rename(partial, file))
		return cannot("rename", partial, error);
	return 0;
}

static enum folder_state examine(const struct suite *suite, const char *name,
				 const char *fingerprint)
{
	char file[PATH_MAX], saved[FINGERPRINT_BYTES] = "";
	bool recorded = false;
	FILE *in;

	for (unsigned int i = 0; i < suite->count && !recorded; i++)
		recorded = suite->point[i].command &&
			   exists(suite_folder_file(name, &suite->point[i], file));
	in = fopen(TEXT_SET(file, "%s/" SUITE_UNFINISHED, name), "re");
	if (!in)
		return recorded ? FOLDER_FINISHED : FOLDER_FRESH;
	if (fgets(saved, sizeof(saved), in))
		saved[strcspn(saved, "\n")] = '\0';
	fclose(in);
	if (!strcmp(saved, fingerprint))
		return FOLDER_RESUMABLE;
	return recorded ? FOLDER_CHANGED : FOLDER_FRESH;
}

static int make(const char *name, struct error *error)
{
	if (mkdir(name, 0777) && errno != EEXIST)
		return cannot("create", name, error);
	return 0;
}

static unsigned long last_number(const char *parent)
{
	struct dirent **entries = NULL;
	int count = scandir(parent, &entries, NULL, alphasort);
	unsigned long last = 0;

	for (int i = 0; i < count; i++) {
		char *end;
		unsigned long number = strtoul(entries[i]->d_name, &end, 10);

		if (!*end && number > last && number < UINT_MAX)
			last = number;
		free(entries[i]);
	}
	free(entries);
	return last;
}

/* The last of the numbered folders if it can be resumed, or else the next. */
static int choose(const struct suite *suite, const char *fingerprint, struct suite_folder *folder,
		  struct error *error)
{
	const char *name = strcmp(suite->file, "-") ? basename(suite->file) : "suite";
	const char *dot = strrchr(name, '.');
	char parent[PATH_MAX];
	unsigned long last;

	TEXT_SET(parent, "%.*s.results",
		 (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)), name);
	if (make(parent, error))
		return -1;
	last = last_number(parent);
	TEXT_SET(folder->name, "%s/%lu", parent, last);
	if (examine(suite, folder->name, fingerprint) != FOLDER_RESUMABLE)
		TEXT_SET(folder->name, "%s/%lu", parent, last + 1);
	return 0;
}

static int take_lock(struct suite_folder *folder, struct error *error)
{
	folder->lock = open(folder->name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (folder->lock < 0)
		return cannot("open", folder->name, error);
	if (flock(folder->lock, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK)
		return error_set(error, "another suite is recording in %.500s; wait for it to end",
				 folder->name);
	return 0;
}

static int start(const struct suite_folder *folder, const char *fingerprint, struct error *error)
{
	int fd = openat(folder->lock, SUITE_UNFINISHED, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC,
			0666);
	bool failed = fd < 0 || dprintf(fd, "%s\n", fingerprint) < 0 || fsync(fd);

	if (failed)
		cannot("write to", folder->name, error);
	if (fd >= 0)
		close(fd);
	return failed ? -1 : 0;
}

int suite_folder_open(const struct suite *suite, const char *name, const char *fingerprint,
		      struct suite_folder *folder, struct error *error)
{
	TEXT_SET(folder->name, "%s", name ?: "");
	if ((!name && choose(suite, fingerprint, folder, error)) || make(folder->name, error) ||
	    take_lock(folder, error))
		return -1;
	switch (examine(suite, folder->name, fingerprint)) {
	case FOLDER_FRESH:
		return start(folder, fingerprint, error);
	case FOLDER_RESUMABLE:
		return 0;
	case FOLDER_CHANGED:
		return error_set(
			error,
			"%.400s was begun with another command, contract or build of the device, so it cannot be resumed; choose another folder",
			folder->name);
	default:
		return error_set(
			error,
			"%.300s holds a finished run, and a recording is never overwritten; choose another folder, or judge it again with --evidence %.200s",
			folder->name, folder->name);
	}
}

int suite_folder_finish(struct suite_folder *folder, struct error *error)
{
	int failed = unlinkat(folder->lock, SUITE_UNFINISHED, 0) ?
			     cannot("finish", folder->name, error) :
			     0;

	close(folder->lock);
	return failed;
}
