// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
#include <string.h>

#include "print/markdown.h"
#include "print/markup.h"

/* Whether a renderer could take the character at @c as markup, a link, a mention or an emoji. */
static bool is_active(const char *text, const char *c)
{
	bool in_word = c > text && isalnum((unsigned char)c[-1]) && isalnum((unsigned char)c[1]);

	if (*c == '_')
		return !in_word;
	if (*c == ':')
		return c[1] && c[1] != ' ' && !(in_word && isdigit((unsigned char)c[1]));
	if (*c == '.')
		return c - text >= 3 && !strncasecmp(c - 3, "www", 3);
	return strchr("\\`*[]|~!#@$", *c);
}

static void print_escaped(FILE *out, const char *text)
{
	for (const char *c = text; *c; c++)
		if (strchr("<>&", *c))
			markup_print_text(out, "%c", *c);
		else
			fprintf(out, is_active(text, c) ? "\\%c" : "%c", *c);
}

static void print_cell(FILE *out, const char *text, enum mark mark)
{
	const char *bold = *text && (mark == MARK_BAD || mark == MARK_DIFFERS) ? "**" : "";

	fputs(bold, out);
	print_escaped(out, text);
	fputs(bold, out);
}

static void print_table(FILE *out, const struct block *block)
{
	for (size_t i = 0; i < block->count; i++) {
		fputs("| ", out);
		print_cell(out, block->cell[i], block->mark[i / block->columns]);
		fputs((i + 1) % block->columns ? " " : " |\n", out);
		if (i + 1 != block->columns)
			continue;
		for (unsigned int column = 0; column < block->columns; column++)
			fputs(block->right_aligned & BIT(column) ? "|--:" : "|---", out);
		fputs("|\n", out);
	}
}

static void print_list(FILE *out, const struct block *block)
{
	for (size_t i = 0; i + 1 < block->count; i += 2) {
		fprintf(out, "- **%s:** ", block->cell[i]);
		print_escaped(out, block->cell[i + 1]);
		fputc('\n', out);
	}
}

void markdown_print(FILE *out, struct document *document)
{
	for (const struct block *block = document->first; block; block = block->next) {
		if (block->kind == BLOCK_TABLE) {
			print_table(out, block);
		} else if (block->kind == BLOCK_FIELDS) {
			print_list(out, block);
		} else {
			fputs(block->kind == BLOCK_HEADING ? "### " : "", out);
			print_escaped(out, block->cell[0]);
			fputc('\n', out);
		}
		fputc('\n', out);
	}
	document_release(document);
}

void markdown_print_title(FILE *out, unsigned int level, const char *word, const char *subject)
{
	fprintf(out, "%.*s %s: ", (int)level, "######", word);
	print_escaped(out, subject);
	fputs("\n\n", out);
}
