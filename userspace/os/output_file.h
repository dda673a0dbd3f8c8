/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A report file that appears whole or not at all, and never takes the place of
 * evidence. A device or pipe, or "-" for standard output, is written directly.
 */
#ifndef OS_OUTPUT_FILE_H
#define OS_OUTPUT_FILE_H

#include <limits.h>
#include <stdio.h>

#include "base/error.h"

struct output_file {
	FILE *out;
	char name[PATH_MAX];
	char temporary[PATH_MAX + 32]; /* empty if it is written directly */
};

/* Fails if @name may hold evidence or results, or cannot be written. It changes nothing. */
int output_file_check(const char *name, struct error *error);
int output_file_open(const char *name, struct output_file *file, struct error *error);
/* Puts the file in place. If that fails, an earlier file of its name is left as it was. */
int output_file_close(struct output_file *file, struct error *error);

/* Whether two names lead to one file, or would once it exists. "-" as @b is standard input. */
bool output_file_is_same(const char *a, const char *b);

#endif /* OS_OUTPUT_FILE_H */
