/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Documents for a terminal or a pipe. Lines wrap at the terminal's width, or at
 * $COLUMNS; in a pipe they stay whole, for grep. Only a terminal gets colour.
 */
#ifndef PRINT_TEXT_H
#define PRINT_TEXT_H

#include <stdio.h>

#include "print/document.h"

/* Terminal colour codes. */
enum tone {
	TONE_PLAIN = 39,
	TONE_BAD = 31,
	TONE_GOOD = 32,
	TONE_WARNING = 33,
};

void text_print(FILE *out, const struct document *document);
/* A line that starts with @title in bold. */
void text_print_title(FILE *out, enum tone tone, const char *title, const char *rest);

#endif /* PRINT_TEXT_H */
