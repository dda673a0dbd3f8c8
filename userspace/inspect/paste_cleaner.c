// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "inspect/paste_cleaner.h"
#include "inspect/lspci_words.h"

/* Such domains do count up from one line of a listing to the next. */
#define FIRST_VMD_DOMAIN 10000
/* In bytes, with the markup of an empty line. */
#define LONGEST_BLANK 64

/* What may be a line number, from cat -n, an editor or grep -n. */
struct numbering {
	unsigned long number; /* 0 for none */
	size_t length;
	bool from_grep;
	bool certain;
};

struct paste_cleaner {
	struct lines *lines;
	size_t max_length;
	int status; /* of reading @ahead */
	bool started;
	struct line ahead;
	struct numbering numbering; /* of @ahead */
	bool carried; /* @numbering is that of the line held, which @ahead goes on with */
	char text[];
};

struct paste_cleaner *paste_cleaner_new(struct lines *lines, size_t max_length)
{
	struct paste_cleaner *cleaner = calloc(1, sizeof(*cleaner) + max_length + 1);

	if (cleaner) {
		cleaner->lines = lines;
		cleaner->max_length = max_length;
	}
	return cleaner;
}

void paste_cleaner_free(struct paste_cleaner *cleaner)
{
	free(cleaner);
}

static bool starts_row(const char *text)
{
	const char *byte = text + strspn(text, " \t");

	return byte > text && strspn(byte, "0123456789abcdefABCDEF") == 2 && byte[2] == ' ';
}

/* "12:" may as well start a hex row or an address, and "128 " be a size on a wrapped line. */
static struct numbering numbering_of(const char *text)
{
	const char *digits = text + strspn(text, " >");
	size_t count = strspn(digits, "0123456789");
	const char *after = digits + count;
	struct numbering found = { .length = after - text, .certain = *after == '\t' };

	if (!count || count > 8 || *digits == '0')
		return (struct numbering){};
	if (*after == ':' || *after == '-') {
		if (*after == ':' && digits[count - 1] == '0' && starts_row(after + 1))
			return (struct numbering){};
		found.from_grep = true;
		found.length++;
		found.certain = after[1] == '\t' || !strncmp(after + 1, "  ", 2) ||
				isupper((unsigned char)after[1]);
	} else if (*after && !strchr(" \t|", *after) && strncmp(after, ". ", 2)) {
		return (struct numbering){};
	}
	found.number = strtoul(digits, NULL, 10);
	return found;
}

static bool follows(struct numbering first, struct numbering second)
{
	if (!first.number || first.from_grep != second.from_grep)
		return false;
	if (first.from_grep && (first.certain || second.certain))
		return second.number > first.number;
	return second.number == first.number + 1 &&
	       (!first.from_grep || first.number < FIRST_VMD_DOMAIN);
}

static void drop_number(char *text, size_t *length, struct numbering *numbering)
{
	size_t drop = numbering->length + (text[numbering->length] == '\t');

	numbering->certain = true;
	if (!numbering->length)
		return;
	*length -= drop;
	memmove(text, text + drop, *length + 1);
	numbering->length = 0;
}

/* Quoted-printable ends a line with "=" where it had to break it. */
static bool ends_in_soft_break(const char *text, size_t length)
{
	return length > 1 && text[length - 1] == '=' && text[length - 2] != '=';
}

static bool is_blank(const struct line *line)
{
	char text[LONGEST_BLANK + 1];

	if (line->length > LONGEST_BLANK)
		return false;
	paste_decode_escapes(TEXT_SET(text, "%s", line->text));
	return !text[strspn(text, " \t>")];
}

/* A number at the start of a line is judged by the lines on both sides of it. */
static void read_ahead(struct paste_cleaner *cleaner, size_t *length, struct error *error)
{
	bool soft_break = ends_in_soft_break(cleaner->text, *length), in_sequence;
	struct numbering held = cleaner->numbering;

	cleaner->status = lines_next(cleaner->lines, &cleaner->ahead, error);
	/* The text may have been double-spaced after it was numbered. */
	if (cleaner->status > 0 && held.from_grep && !soft_break && is_blank(&cleaner->ahead))
		cleaner->status = lines_next(cleaner->lines, &cleaner->ahead, error);
	if (cleaner->status <= 0)
		return;
	cleaner->numbering = numbering_of(cleaner->ahead.text);
	in_sequence = follows(held, cleaner->numbering);
	/* Or it was encoded after it was numbered, and the rest of a line starts with anything. */
	cleaner->carried = soft_break && !cleaner->numbering.certain &&
			   !(in_sequence && held.certain);
	if (cleaner->carried) {
		cleaner->numbering = held;
		return;
	}
	if (in_sequence && held.length <= *length)
		drop_number(cleaner->text, length, &held);
	if (in_sequence || cleaner->numbering.certain)
		drop_number(cleaner->ahead.text, &cleaner->ahead.length, &cleaner->numbering);
}

/* Where the line ahead goes on from the one held, or NULL if it is a line of its own. */
static const char *continuation(struct paste_cleaner *cleaner, size_t *length)
{
	const char *text = cleaner->text, *next = cleaner->ahead.text;

	if (cleaner->status <= 0 || *length + cleaner->ahead.length > cleaner->max_length)
		return NULL;
	while (*text == '>' && *next == '>')
		next += 1 + (next[1] == ' ');
	if (ends_in_soft_break(text, *length)) {
		/* A terminal may as well have broken "secondary=20," just there. */
		*length -= !(isxdigit((unsigned char)next[0]) && next[1] && next[2] == ',' &&
			     *length > 4 && !strncmp(text + *length - 4, "ary", 3));
		return next;
	}
	return word_is_split(text, *length, next) ? next : NULL;
}

int paste_cleaner_next(struct paste_cleaner *cleaner, struct line *line, struct error *error)
{
	const char *piece;
	size_t length = 0;

	if (!cleaner->started)
		read_ahead(cleaner, &length, error);
	cleaner->started = true;
	if (cleaner->status <= 0)
		return cleaner->status;
	*line = (struct line){ .text = cleaner->text, .number = cleaner->ahead.number };
	for (piece = cleaner->ahead.text; piece; piece = continuation(cleaner, &length)) {
		if (length ? !cleaner->carried : cleaner->carried)
			cleaner->numbering.length = 0;
		length = stpcpy(cleaner->text + length, piece) - cleaner->text;
		line->length += cleaner->ahead.length + 1;
		read_ahead(cleaner, &length, error);
		/* Endless lines that add nothing must still come back to be counted. */
		if (line->length > 2 * cleaner->max_length)
			break;
	}
	paste_decode_escapes(cleaner->text);
	return cleaner->status < 0 ? -1 : 1;
}
