// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "inspect/lspci.h"
#include "inspect/paste_cleaner.h"
#include "inspect/lspci_split.h"

enum side {
	BEFORE,
	AFTER,
	BOTH,
};

/* Until a line bears a diff's mark, only the side BEFORE is at work. */
struct reader {
	struct splitter splitter[BOTH];
	struct inventory inventory[BOTH];
	bool forked;
	bool marked[BOTH]; /* a line was of that side alone */
	bool changed[BOTH]; /* and held a device line, a value or a row */
	bool plain_diff; /* whose marks are < and > */
	char command; /* of such a diff, if the last line with text looked like one */
	size_t command_column;
	bool has_text;
	uint64_t bytes, idle_bytes, idle_lines;
};

/* "@@ -12,7 +12,7 @@" */
static bool is_unified_header(const char *text)
{
	return !strncmp(text + strspn(text, "> "), "@@ ", 3);
}

/* The letter of a plain diff's command, such as "12,13c12,13", or 0. */
static char diff_command(const char *text)
{
	size_t left = strspn(text, "0123456789,");

	if (!left || !text[left] || !strchr("acd", text[left]) ||
	    !isdigit((unsigned char)text[left + 1]))
		return 0;
	return text[left + 1 + strspn(text + left + 1, "0123456789,")] ? 0 : text[left];
}

/* A device id such as 0d93 may stand alone too, so a command counts once a mark is under it. */
static bool starts_plain_hunk(struct reader *reader, const char *text)
{
	size_t column = strspn(text, "> ");
	bool plain = reader->command && strlen(text) > reader->command_column &&
		     text[reader->command_column] == (reader->command == 'a' ? '>' : '<');

	reader->plain_diff |= plain && reader->command == 'c';
	if (plain || text[column]) {
		reader->command = diff_command(text + column);
		reader->command_column = column;
	}
	return plain;
}

static enum side side_of(const struct reader *reader, const char *text)
{
	if (reader->plain_diff && (*text == '<' || *text == '>') && text[1] == ' ')
		return *text == '<' ? BEFORE : AFTER;
	text += strspn(text, "> ");
	if ((*text != '-' && *text != '+') || !text[1] || text[1] == *text)
		return BOTH;
	return *text == '-' ? BEFORE : AFTER;
}

static int append(struct inventory *to, const struct inventory *from, struct error *error)
{
	for (size_t i = 0; i < from->count; i++)
		if (inventory_add(to, &from->function[i], error))
			return -1;
	return 0;
}

static int fork_sides(struct reader *reader, struct error *error)
{
	reader->forked = true;
	reader->splitter[AFTER] = reader->splitter[BEFORE];
	reader->splitter[AFTER].inventory = &reader->inventory[AFTER];
	return append(&reader->inventory[AFTER], &reader->inventory[BEFORE], error);
}

static int take_line(struct reader *reader, const struct line *line, struct error *error)
{
	bool is_header = is_unified_header(line->text);
	bool is_hunk = starts_plain_hunk(reader, line->text) || is_header;
	enum side only = side_of(reader, line->text);

	if (only != BOTH && !reader->forked && fork_sides(reader, error))
		return -1;
	for (enum side side = BEFORE; side <= (reader->forked ? AFTER : BEFORE); side++) {
		struct splitter *splitter = &reader->splitter[side];

		if (is_hunk && splitter_break(splitter, error))
			return -1;
		if (only != BOTH && only != side)
			continue;
		if (!is_header && splitter_line(splitter, line->text, line->number, error))
			return -1;
		reader->marked[side] |= only == side;
		reader->changed[side] |= only == side && splitter->value_line == line->number;
	}
	return 0;
}

static int check_limits(struct reader *reader, const struct line *line, bool progress,
			struct error *error)
{
	reader->bytes += line->length;
	reader->idle_bytes = progress ? 0 : reader->idle_bytes + line->length;
	reader->idle_lines = progress ? 0 : reader->idle_lines + 1;
	if (reader->bytes > LSPCI_MAX_BYTES)
		return error_set(
			error,
			"the input is longer than the limit of %d MiB; give a part at a time",
			LSPCI_MAX_BYTES >> 20);
	if (reader->idle_lines > LSPCI_MAX_IDLE_LINES || reader->idle_bytes > LSPCI_MAX_IDLE_BYTES)
		return error_set(
			error,
			"no device within the limit of %d lines or %d MiB; cut out the part that lspci printed",
			LSPCI_MAX_IDLE_LINES, LSPCI_MAX_IDLE_BYTES >> 20);
	return 0;
}

static int take_lines(struct reader *reader, struct paste_cleaner *cleaner, const char *name,
		      struct error *error)
{
	const struct inventory *found = reader->inventory;
	struct line line;
	int status;

	while ((status = paste_cleaner_next(cleaner, &line, error)) > 0) {
		size_t count = found[BEFORE].count + found[AFTER].count;

		reader->has_text = reader->has_text || line.text[strspn(line.text, " \t")];
		if (take_line(reader, &line, error) ||
		    check_limits(reader, &line, found[BEFORE].count + found[AFTER].count > count,
				 error))
			return error_prefix(error, "%s:%" PRIu64 ": ", name, line.number);
	}
	if (!status && !reader->has_text)
		return error_set(error, "%s is empty; fill it with `sudo lspci -vvxxxx`", name);
	return status;
}

/* Marks of one kind alone are bullets, or a patch that adds the report: that side has it all. */
static int collect(struct reader *reader, struct inventory *inventory, struct error *error)
{
	const bool *seen = reader->changed[BEFORE] || reader->changed[AFTER] ? reader->changed :
									       reader->marked;
	bool wanted[BOTH] = { seen[BEFORE] || !seen[AFTER],
			      reader->changed[AFTER] || (seen[AFTER] && !seen[BEFORE]) };

	for (enum side side = BEFORE; side < BOTH; side++)
		if (wanted[side] && (splitter_finish(&reader->splitter[side], error) ||
				     append(inventory, &reader->inventory[side], error)))
			return -1;
	inventory_connect(inventory);
	return 0;
}

static int read_lines(struct lines *lines, struct inventory *inventory, struct error *error)
{
	struct reader *reader = calloc(1, sizeof(*reader));
	struct paste_cleaner *cleaner = paste_cleaner_new(lines, LSPCI_MAX_LINE_BYTES);
	int status = -1;

	if (!reader || !cleaner) {
		error_set(error, "out of memory");
	} else {
		reader->splitter[BEFORE].inventory = &reader->inventory[BEFORE];
		status = take_lines(reader, cleaner, lines_name(lines), error);
		if (!status && collect(reader, inventory, error))
			status = error_prefix(error, "%s: ", lines_name(lines));
		inventory_release(&reader->inventory[BEFORE]);
		inventory_release(&reader->inventory[AFTER]);
	}
	paste_cleaner_free(cleaner);
	free(reader);
	lines_close(lines);
	return status;
}

int lspci_read(const char *file, struct inventory *inventory, struct error *error)
{
	struct lines *lines = lines_open(file, LSPCI_MAX_LINE_BYTES, error);

	if (lines)
		return read_lines(lines, inventory, error);
	return -1;
}

int lspci_read_fd(int fd, const char *name, struct inventory *inventory, struct error *error)
{
	struct lines *lines = lines_attach(fd, name, LSPCI_MAX_LINE_BYTES, error);

	if (lines)
		return read_lines(lines, inventory, error);
	return -1;
}
