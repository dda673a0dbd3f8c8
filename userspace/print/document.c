// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/alloc.h"
#include "print/document.h"

static struct block *add_block(struct document *document, enum block_kind kind,
			       unsigned int columns)
{
	struct block *block = xcalloc(1, sizeof(*block));

	block->kind = kind;
	block->columns = columns;
	*(document->last ? &document->last->next : &document->first) = block;
	document->last = block;
	return block;
}

static void add_text(struct block *block, const char *text)
{
	size_t room = 2 * block->count + 1;

	if (!(block->count & (block->count - 1))) {
		block->cell = must_have(reallocarray(block->cell, room, sizeof(*block->cell)));
		block->mark = must_have(reallocarray(block->mark, room, sizeof(*block->mark)));
	}
	block->mark[block->count] = MARK_NONE;
	block->cell[block->count++] = text_printable(text);
}

static __printf(2, 0) void add_formatted(struct block *block, const char *format, va_list args)
{
	char *text;

	add_text(block, must_have(vasprintf(&text, format, args) < 0 ? NULL : text));
	free(text);
}

#define ADD_FORMATTED(block, format)                \
	do {                                        \
		va_list args;                       \
		va_start(args, format);             \
		add_formatted(block, format, args); \
		va_end(args);                       \
	} while (0)

void document_heading(struct document *document, const char *format, ...)
{
	ADD_FORMATTED(add_block(document, BLOCK_HEADING, 1), format);
}

void document_paragraph(struct document *document, const char *format, ...)
{
	ADD_FORMATTED(add_block(document, BLOCK_PARAGRAPH, 1), format);
}

void document_field(struct document *document, const char *label, const char *format, ...)
{
	if (!document->last || document->last->kind != BLOCK_FIELDS)
		add_block(document, BLOCK_FIELDS, 2);
	add_text(document->last, label);
	ADD_FORMATTED(document->last, format);
}

void document_table(struct document *document, const char *titles)
{
	struct block *block = add_block(document, BLOCK_TABLE, 0);
	char *copy = must_have(strdup(titles));

	for (char *rest = copy, *title; (title = strsep(&rest, "|")); block->columns++) {
		if (*title == '>')
			block->right_aligned |= BIT(block->columns);
		add_text(block, title + (*title == '>'));
	}
	free(copy);
}

void document_cell(struct document *document, const char *format, ...)
{
	ADD_FORMATTED(document->last, format);
}

void document_mark(struct document *document, enum mark mark)
{
	struct block *block = document->last;

	block->mark[(block->count - 1) / block->columns] = mark;
}

void document_release(struct document *document)
{
	while (document->first) {
		struct block *block = document->first;

		document->first = block->next;
		for (size_t i = 0; i < block->count; i++)
			free(block->cell[i]);
		free(block->cell);
		free(block->mark);
		free(block);
	}
	document->last = NULL;
}
