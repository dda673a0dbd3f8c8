/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Reads a text file a line at a time, in bounded memory, however it was saved:
 * with a byte order mark, as UTF-16, with CRLF or CR endings, or with no final one.
 */
#ifndef OS_LINES_H
#define OS_LINES_H

#include "base/error.h"

/* More blank lines in a row than this are refused, so that endless input ends. */
#define LINES_MAX_BLANK 10000

struct line {
	char *text; /* without its ending; the caller may edit it until the next call */
	size_t length;
	uint64_t number; /* from 1 */
	bool ended; /* false for a last line that has no ending */
};

struct lines;

/* Opens @file, or standard input for "-". Lines over @max_length bytes will be refused. */
struct lines *lines_open(const char *file, size_t max_length, struct error *error);
/* Likewise from a duplicate of @fd, at its present offset. */
struct lines *lines_attach(int fd, const char *name, size_t max_length, struct error *error);
void lines_close(struct lines *lines);

/* Returns 1 for a line, 0 at the end, or -1 with an error that names file and line. */
int lines_next(struct lines *lines, struct line *line, struct error *error);
/* The next call gives the last line again. */
void lines_unread(struct lines *lines);
/* The file's name, for messages. */
const char *lines_name(const struct lines *lines);
/* The share of the file read so far, or NAN for a pipe. */
double lines_progress(const struct lines *lines);

#endif /* OS_LINES_H */
