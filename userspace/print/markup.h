/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Text and documents for HTML and XML. */
#ifndef PRINT_MARKUP_H
#define PRINT_MARKUP_H

#include <stdio.h>

#include "print/document.h"

/* Prints formatted text so that it stays text, in an element or a quoted attribute. */
void markup_print_text(FILE *out, const char *format, ...) __printf(2, 3);
/* Prints @document as HTML, and releases it. */
void markup_print_document(FILE *out, struct document *document);

#endif /* PRINT_MARKUP_H */
