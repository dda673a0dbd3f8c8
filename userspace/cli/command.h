/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What every command has: its entry, its exit status, and its way of saying what went wrong. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "base/error.h"
#include "print/document.h"

enum exit_status {
	EXIT_OK,
	EXIT_FAIL,
	EXIT_ERROR, /* could not run, or bad input */
	EXIT_CONDITIONAL,
};

struct command {
	const char *name;
	const char *summary;
	const char *usage; /* what follows the name; one line for each form */
	const char *details; /* may be NULL */
	const char *example;
	/* @argv[0] is the command's name. */
	int (*run)(const struct command *command, int argc, char **argv);
};

/* Each prints one line to standard error. The first two return EXIT_ERROR. */
int command_fail(const struct error *error);
int command_error(const char *format, ...) __printf(1, 2);
void command_note(const char *format, ...) __printf(1, 2);

/* Prints @document to standard output, releases it, and returns EXIT_OK. */
int command_print(struct document *document);

/*
 * Shows how far a long job has got, on standard error: in place on a terminal,
 * else as a line now and then. A short job shows nothing.
 */
void command_progress(const char *format, ...) __printf(1, 2);
void command_progress_end(void);

#endif /* CLI_COMMAND_H */
