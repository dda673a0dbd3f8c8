// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "inspect/lspci_escapes.h"
#include "inspect/lspci_mend.h"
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

struct mender {
	struct lines *lines;
	size_t max_length;
	int status; /* of reading @ahead */
	bool started;
	struct line ahead;
	struct numbering numbering; /* of @ahead */
	bool carried; /* @numbering is that of the line held, which @ahead goes on with */
	char text[];
};

struct mender *mender_new(struct lines *lines, size_t max_length)
{
	struct mender *mender = calloc(1, sizeof(*mender) + max_length + 1);

	if (mender) {
		mender->lines = lines;
		mender->max_length = max_length;
	}
	return mender;
}

void mender_free(struct mender *mender)
{
	free(mender);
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
	escapes_decode(TEXT_SET(text, "%s", line->text));
	return !text[strspn(text, " \t>")];
}

/* A number at the start of a line is judged by the lines on both sides of it. */
static void read_ahead(struct mender *mender, size_t *length, struct error *error)
{
	bool soft_break = ends_in_soft_break(mender->text, *length), in_sequence;
	struct numbering held = mender->numbering;

	mender->status = lines_next(mender->lines, &mender->ahead, error);
	/* The text may have been double-spaced after it was numbered. */
	if (mender->status > 0 && held.from_grep && !soft_break && is_blank(&mender->ahead))
		mender->status = lines_next(mender->lines, &mender->ahead, error);
	if (mender->status <= 0)
		return;
	mender->numbering = numbering_of(mender->ahead.text);
	in_sequence = follows(held, mender->numbering);
	/* Or it was encoded after it was numbered, and the rest of a line starts with anything. */
	mender->carried = soft_break && !mender->numbering.certain &&
			  !(in_sequence && held.certain);
	if (mender->carried) {
		mender->numbering = held;
		return;
	}
	if (in_sequence && held.length <= *length)
		drop_number(mender->text, length, &held);
	if (in_sequence || mender->numbering.certain)
		drop_number(mender->ahead.text, &mender->ahead.length, &mender->numbering);
}

/* Where the line ahead goes on from the one held, or NULL if it is a line of its own. */
static const char *continuation(struct mender *mender, size_t *length)
{
	const char *text = mender->text, *next = mender->ahead.text;

	if (mender->status <= 0 || *length + mender->ahead.length > mender->max_length)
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

int mender_next(struct mender *mender, struct line *line, struct error *error)
{
	const char *piece;
	size_t length = 0;

	if (!mender->started)
		read_ahead(mender, &length, error);
	mender->started = true;
	if (mender->status <= 0)
		return mender->status;
	*line = (struct line){ .text = mender->text, .number = mender->ahead.number };
	for (piece = mender->ahead.text; piece; piece = continuation(mender, &length)) {
		if (length ? !mender->carried : mender->carried)
			mender->numbering.length = 0;
		length = stpcpy(mender->text + length, piece) - mender->text;
		line->length += mender->ahead.length + 1;
		read_ahead(mender, &length, error);
		/* Endless lines that add nothing must still come back to be counted. */
		if (line->length > 2 * mender->max_length)
			break;
	}
	escapes_decode(mender->text);
	return mender->status < 0 ? -1 : 1;
}
