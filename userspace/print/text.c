// SPDX-License-Identifier: GPL-2.0-or-later
#include <libsmartcols/libsmartcols.h>
#include <limits.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/alloc.h"
#include "print/text.h"

#define NARROWEST_COLUMN 24
#define GAP 2

static bool has_colour(FILE *out)
{
	return isatty(fileno(out)) && !*(getenv("NO_COLOR") ?: "") &&
	       strcmp(getenv("TERM") ?: "dumb", "dumb");
}

static int line_width(FILE *out)
{
	long columns = strtol(getenv("COLUMNS") ?: "", NULL, 10);
	struct winsize size;

	if (columns > 0 && columns < INT_MAX)
		return (int)columns;
	return !ioctl(fileno(out), TIOCGWINSZ, &size) && size.ws_col ? size.ws_col : INT_MAX;
}

static bool starts_character(char byte)
{
	return (byte & 0xc0) != 0x80;
}

static int column_width(const struct block *block, unsigned int column)
{
	int most = 0;

	for (size_t i = column; i < block->count; i += block->columns) {
		int width = 0;

		for (const char *c = block->cell[i]; *c; c++)
			width += starts_character(*c);
		most = width > most ? width : most;
	}
	return most;
}

/* Prints @text and a newline from column @indent, where the cursor already is. */
static void print_wrapped(FILE *out, const char *text, int indent, int width)
{
	int room = width - indent > NARROWEST_COLUMN ? width - indent : NARROWEST_COLUMN;
	const char *space = NULL, *c = text;

	for (int used = 0; *c; c++) {
		if (*c == ' ')
			space = c;
		used += starts_character(*c);
		if (used > room && space) {
			fprintf(out, "%.*s\n%*s", (int)(space - text), text, indent, "");
			text = space + 1;
			c = space;
			space = NULL;
			used = 0;
		}
	}
	fprintf(out, "%s\n", text);
}

/* The library never returns from text that the locale cannot decode. */
static void set_cell(struct libscols_line *line, size_t column, const char *text)
{
	char *copy = must_have(strdup(text));

	if (mbstowcs(NULL, copy, 0) == (size_t)-1)
		for (char *c = copy; *c; c++)
			if (*c & 0x80)
				*c = '?';
	scols_line_refer_data(line, column, copy);
}

static struct libscols_table *table_of(const struct block *block)
{
	struct libscols_table *table = scols_new_table();
	struct libscols_line *line = NULL;

	scols_table_enable_noheadings(table, true);
	scols_table_enable_noencoding(table, true);
	scols_table_set_termforce(table, SCOLS_TERMFORCE_NEVER);
	scols_table_set_column_separator(table, "  ");
	for (unsigned int i = 0; i < block->columns; i++)
		scols_table_new_column(table, "", 0,
				       block->right_aligned & BIT(i) ? SCOLS_FL_RIGHT : 0);
	for (size_t i = 0; i < block->count; i++) {
		if (i % block->columns == 0)
			line = scols_table_new_line(table, NULL);
		set_cell(line, i % block->columns, block->cell[i]);
	}
	return table;
}

/* The library aligns the columns. It would break the last one inside words, so we wrap that. */
static void print_table(FILE *out, const struct block *block, int width)
{
	struct libscols_table *table = table_of(block);
	size_t last = block->columns - 1;
	int indent = 0;
	char *text;

	must_have(scols_print_table_to_string(table, &text) ? NULL : text);
	for (unsigned int i = 0; i < last; i++)
		indent += column_width(block, i) + GAP;
	for (char *rest = text, *row; (row = strsep(&rest, "\n")); last += block->columns) {
		size_t length = strlen(row),
		       tail = last < block->count ? strlen(block->cell[last]) : 0;

		while (!tail && length && row[length - 1] == ' ')
			row[--length] = '\0';
		tail = tail <= length ? tail : 0;
		fwrite(row, 1, length - tail, out);
		print_wrapped(out, row + length - tail, indent, width);
	}
	free(text);
	scols_unref_table(table);
}

void text_print_title(FILE *out, enum tone tone, const char *title, const char *rest)
{
	if (has_colour(out))
		fprintf(out, "\033[1;%dm%s\033[0m", tone, title);
	else
		fputs(title, out);
	print_wrapped(out, rest, *rest ? (int)strlen(title) : 0, line_width(out));
}

void text_print(FILE *out, const struct document *document)
{
	int width = line_width(out);

	for (const struct block *block = document->first; block; block = block->next) {
		if (block->kind == BLOCK_HEADING)
			text_print_title(out, TONE_PLAIN, block->cell[0], "");
		else if (block->kind == BLOCK_PARAGRAPH)
			print_wrapped(out, block->cell[0], 0, width);
		else
			print_table(out, block, width);
		if (block->next && block->kind != BLOCK_HEADING)
			fputc('\n', out);
	}
}
