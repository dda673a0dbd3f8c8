/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Documents as GitHub's Markdown. Rows that are bad, or that differ, are bold. */
#ifndef PRINT_MARKDOWN_H
#define PRINT_MARKDOWN_H

#include <stdio.h>

#include "print/document.h"

/* A heading: a @word, such as "FAIL", and then a printable @subject. */
void markdown_print_title(FILE *out, unsigned int level, const char *word, const char *subject);
/* Prints @document, and releases it. */
void markdown_print(FILE *out, struct document *document);

#endif /* PRINT_MARKDOWN_H */
