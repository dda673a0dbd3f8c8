// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
#include <string.h>

#include "gate/verdict_formats.h"
#include "gate/verdict_sections.h"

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
		if (*c == '<' || *c == '>' || *c == '&')
			fputs(*c == '<' ? "&lt;" : *c == '>' ? "&gt;" : "&amp;", out);
		else
			fprintf(out, is_active(text, c) ? "\\%c" : "%c", *c);
}

static void print_table(FILE *out, const struct block *block)
{
	for (size_t i = 0; i < block->count; i++) {
		fputs("| ", out);
		print_escaped(out, block->cell[i]);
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

static void print_and_release(FILE *out, struct document *document)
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

void verdict_print_markdown(FILE *out, const struct verdict *verdict)
{
	char subject[2 * CONTRACT_TEXT_BYTES];
	struct document document = {};

	fprintf(out, "## %s: ", outcome_title(verdict->outcome));
	print_escaped(out, verdict_subject(verdict, subject, sizeof(subject)));
	fputs("\n\n", out);
	verdict_describe_lead(&document, verdict);
	verdict_describe_terms(&document, verdict);
	print_and_release(out, &document);
	fputs("<details><summary>Causes ruled out, sizing and the 24 questions</summary>\n\n", out);
	verdict_describe_details(&document, verdict);
	print_and_release(out, &document);
	fputs("</details>\n", out);
}
