/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Puts values into commands and splits lists, so that a value always stays one argument. */
#ifndef OS_WORDS_H
#define OS_WORDS_H

#include "base/util.h"

/* A list of these ends with an empty one. */
struct binding {
	const char *placeholder, *value;
};

/* Whether any word of @argv holds @placeholder. */
bool words_mention(char *const *argv, const char *placeholder);
/* A copy of @argv with each placeholder's value. A value that looks like one stays as it is. */
char **words_bind(char *const *argv, const struct binding *bindings);
void words_free(char **argv);
/* A line from which a shell would get @argv back. Release it with free(). */
char *words_quote(char *const *argv);
/* The binding whose placeholder starts @text, or NULL. */
const struct binding *words_binding_at(const char *text, const struct binding *bindings);

/* Cuts the next item from the comma-separated list at *@rest and trims it. NULL at the end. */
char *words_next_item(char **rest);

#endif /* OS_WORDS_H */
