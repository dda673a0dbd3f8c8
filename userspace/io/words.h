/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Puts values into commands and splits lists, so that a value always stays one argument. */
#ifndef IO_WORDS_H
#define IO_WORDS_H

#include "gate/util.h"

/* Whether any word of @argv holds @placeholder. */
bool words_mention(char *const *argv, const char *placeholder);
/* A copy of @argv with @value for each @placeholder, or NULL if memory is short. */
char **words_substitute(char *const *argv, const char *placeholder, const char *value);
void words_free(char **argv);

/* Cuts the next item from the comma-separated list at *@rest and trims it. NULL at the end. */
char *words_next_item(char **rest);

#endif /* IO_WORDS_H */
