/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A report as headings, fields, paragraphs and tables, in no format. Commands fill
 * one in; text.h, markdown.h and html.h print it. Everything put into it is plain
 * text, whoever wrote it, and stays text in each format.
 */
#ifndef PRINT_DOCUMENT_H
#define PRINT_DOCUMENT_H

#include "base/util.h"

enum block_kind {
	BLOCK_HEADING,
	BLOCK_PARAGRAPH,
	BLOCK_FIELDS, /* two columns: label and value */
	BLOCK_TABLE, /* the first row holds the titles */
};

/* What a row means to the reader. Its words must say so too, since text has no marks. */
enum mark {
	MARK_NONE,
	MARK_GOOD,
	MARK_BAD,
	MARK_DOUBT, /* waived, or not known to be good */
	MARK_DIFFERS, /* from what was declared, or from a baseline */
};

struct block {
	struct block *next;
	enum block_kind kind;
	unsigned int columns;
	uint32_t right_aligned; /* by column */
	size_t count;
	char **cell; /* row by row */
	enum mark *mark; /* by row */
};

/* All zeros is an empty document. */
struct document {
	struct block *first, *last;
};

void document_release(struct document *document);

void document_heading(struct document *document, const char *format, ...) __printf(2, 3);
void document_paragraph(struct document *document, const char *format, ...) __printf(2, 3);
/* Fields that follow one another line up. */
void document_field(struct document *document, const char *label, const char *format, ...)
	__printf(3, 4);
/* Starts a table. @titles is like "term|>tags|why", where ">" aligns a column to the right. */
void document_table(struct document *document, const char *titles);
/* The next cell of the last table, row by row. */
void document_cell(struct document *document, const char *format, ...) __printf(2, 3);
/* Marks the last field, or the row that holds the last cell. */
void document_mark(struct document *document, enum mark mark);

#endif /* PRINT_DOCUMENT_H */
