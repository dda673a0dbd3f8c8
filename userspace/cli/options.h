/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A command's options as one table, which serves both getopt and --help. Every
 * command also takes --json and --help. Options cannot be abbreviated, so that a
 * new one never breaks a script.
 */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/command.h"

#define WORDS_MAX 4096

struct words {
	unsigned int count;
	const char *word[WORDS_MAX];
};

typedef int option_parse_fn(const char *text, uint64_t *value, struct error *error);

/* Give one place for the result; .text may go with a number. A table ends with an empty entry. */
struct cli_option {
	const char *name;
	const char *value; /* what --help calls it; NULL if it takes none */
	const char *help;
	char letter;
	bool *flag;
	const char **text; /* may be given once */
	struct words *list; /* may be given many times */
	struct words *rest; /* takes no value, but gets the operands that follow it */
	/* What is not given keeps the value that it has. */
	option_parse_fn *parse;
	uint64_t *number;
	int (*parse_real)(const char *text, double *value, struct error *error);
	double *real;
	bool required;
};

struct arguments {
	/* Filled in by the caller: */
	unsigned int min_operands, max_operands;
	bool takes_command;
	/* Results: */
	struct words operands;
	char **command; /* what follows "--", or NULL */
	bool json;
};

/* Returns only if the command line is well formed and is no call for help. */
void options_parse(const struct command *command, const struct cli_option *options, int argc,
		   char **argv, struct arguments *arguments);
/* Says what is wrong with the command line and where help is. Returns EXIT_ERROR. */
int options_error(const struct command *command, const char *format, ...) __printf(2, 3);

/* Parses the value of --@name with @parse, if it was given. */
int option_value(const char *name, const char *text, option_parse_fn *parse, uint64_t *value,
		 struct error *error);
/* An option_parse_fn for whole numbers from 1. */
int option_parse_count(const char *text, uint64_t *count, struct error *error);

#endif /* CLI_OPTIONS_H */
