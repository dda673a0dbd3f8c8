/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A command typed on one line, as the arguments of a program. Quotes and backslashes work
 * as in a shell, but no shell runs: what one would expand or redirect is refused.
 */
#ifndef OS_COMMAND_LINE_H
#define OS_COMMAND_LINE_H

#include "base/error.h"
#include "os/words.h"

/* Splits @text, and only then puts in the values. Release the result with words_free(). */
char **command_line_expand(const char *text, const struct binding *bindings, struct error *error);

#endif /* OS_COMMAND_LINE_H */
