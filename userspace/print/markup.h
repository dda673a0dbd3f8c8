/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Text for HTML and XML. */
#ifndef PRINT_MARKUP_H
#define PRINT_MARKUP_H

#include <stdio.h>

#include "base/util.h"

/* Prints formatted text so that it stays text, in an element or a quoted attribute. */
void markup_print_text(FILE *out, const char *format, ...) __printf(2, 3);
/* Likewise for text of any length that is printable already, as a document's is. */
void markup_print_escaped(FILE *out, const char *text);

#endif /* PRINT_MARKUP_H */
