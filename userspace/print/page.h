/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * One HTML page that needs nothing else: no script, and no request to any host. Whatever a
 * colour says on it, a sign or a word says too.
 */
#ifndef PRINT_PAGE_H
#define PRINT_PAGE_H

#include <stdio.h>

#include "print/document.h"

/* The title is a @word, such as "FAIL", in the style of @mark, and then the @subject. */
void page_start(FILE *out, enum mark mark, const char *word, const char *subject);
void page_end(FILE *out);

/* What is printed between these two can be folded away, under a title like the page's. */
void page_fold_start(FILE *out, bool open, enum mark mark, const char *word, const char *subject);
void page_fold_end(FILE *out);

/*
 * Prints @document, and releases it. What stands under a heading is folded away, unless one
 * of its rows is marked as other than good.
 */
void page_print(FILE *out, struct document *document);

#endif /* PRINT_PAGE_H */
