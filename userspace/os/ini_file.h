/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * INI files, strict and line-numbered. A key ends at the first = or :. Indentation
 * means nothing, so there are no continuation lines. Sections and keys arrive in
 * lower case. Values arrive whole: see ini_strip_comment().
 *
 * Upstream's inih cannot read this: it fixes at build time a line of 200 bytes,
 * continuation lines and the cutting of comments.
 */
#ifndef OS_INI_FILE_H
#define OS_INI_FILE_H

#include "os/lines.h"

#define INI_FILE_MAX_LINE 4096
#define INI_FILE_MAX_LINES 10000

struct ini_entry {
	const char *section; /* inner white space is one space */
	const char *key; /* NULL for the heading of a section */
	char *value; /* of a heading: its text as typed */
	unsigned int line;
};

/* Its error gains the file's name and the line. */
typedef int ini_entry_fn(void *context, const struct ini_entry *entry, struct error *error);

/*
 * Passes each heading and key to @handle, and stops at the first error. @sha256,
 * if not NULL, gets 65 bytes: the hash of the text, with LF endings and no BOM.
 */
int ini_file_read(struct lines *lines, ini_entry_fn *handle, void *context, char *sha256,
		  struct error *error);

/* Cuts a trailing " ; comment" or " # comment". A command should keep its own. */
void ini_strip_comment(char *value);
/* Likewise for free text, which keeps its "#12", its "a; b" and whatever is in quotes. */
void ini_strip_text_comment(char *value);
/* Drops one pair of quotes from around the whole of @value. */
char *ini_unquote(char *value);

#endif /* OS_INI_FILE_H */
