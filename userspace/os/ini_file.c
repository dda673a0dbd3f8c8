// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
#include <ini.h>
#include <sha2.h>
#include <string.h>

#include "os/ini_file.h"

struct ini_reading {
	struct lines *lines;
	ini_entry_fn *handle;
	void *context;
	struct error *error;
	bool failed;
	bool awaiting_key; /* inih has a line that should come back as a key */
	unsigned int line;
	char section[128];
	SHA2_CTX hash;
};

static char *trim(char *text)
{
	char *end;

	while (text_space_length(text))
		text += text_space_length(text);
	end = text;
	for (char *c = text; *c;) {
		bool space = text_space_length(c);
		uint32_t code;

		c += text_character(c, &code);
		if (!space)
			end = c;
	}
	*end = '\0';
	return text;
}

void ini_strip_comment(char *value)
{
	for (char *c = value; *c; c++)
		if ((*c == ';' || *c == '#') && (c == value || isspace((unsigned char)c[-1]))) {
			*c = '\0';
			break;
		}
	trim(value);
}

void ini_strip_text_comment(char *value)
{
	char *closing = *value == '"' || *value == '\'' ? strrchr(value, *value) : value;

	for (char *c = closing; *c; c++)
		if ((*c == ';' || *c == '#') && (c == value || isspace((unsigned char)c[-1])) &&
		    (!c[1] || isspace((unsigned char)c[1]))) {
			*c = '\0';
			break;
		}
	trim(value);
}

char *ini_unquote(char *value)
{
	if ((*value != '"' && *value != '\'') || !value[1] ||
	    strchr(value + 1, *value) != value + strlen(value) - 1)
		return value;
	value[strlen(value) - 1] = '\0';
	return trim(value + 1);
}

/* Copies @name in lower case, with each run of white space as one space. */
static void normalise(char *buffer, size_t size, const char *name)
{
	*buffer = '\0';
	for (size_t space; *name; name += space ?: 1) {
		space = text_space_length(name);
		if (!space)
			text_add(buffer, size, "%c", tolower((unsigned char)*name));
		else if (name[space] && !text_space_length(name + space))
			text_add(buffer, size, " ");
	}
}

static void fail_here(struct ini_reading *reading)
{
	error_prefix(reading->error, "%s:%u: ", lines_name(reading->lines), reading->line);
	reading->failed = true;
}

static void deliver(struct ini_reading *reading, const char *key, char *value)
{
	struct ini_entry entry = { reading->section, key, value, reading->line };

	if (reading->handle(reading->context, &entry, reading->error))
		fail_here(reading);
}

/* inih reports no section that is empty, and cuts long names, so headings are read here. */
static void read_heading(struct ini_reading *reading, char *text)
{
	char *close;

	ini_strip_comment(text);
	close = strchr(text, ']');
	if (!close || close[1]) {
		error_set(reading->error, "\"%.60s\" is not a heading; write [name] alone", text);
		fail_here(reading);
		return;
	}
	*close = '\0';
	normalise(reading->section, sizeof(reading->section), trim(text + 1));
	deliver(reading, NULL, close);
}

static void check_key_arrived(struct ini_reading *reading)
{
	if (!reading->awaiting_key || reading->failed)
		return;
	error_set(reading->error, "expected \"key = value\" or \"[section]\"; %s",
		  "keep a value on one line, and start a comment with #");
	fail_here(reading);
}

static char *supply_line(char *buffer, int size, void *stream)
{
	struct ini_reading *reading = stream;
	struct line line;
	char *text;
	int status;

	check_key_arrived(reading);
	if (reading->failed)
		return NULL;
	status = lines_next(reading->lines, &line, reading->error);
	reading->failed = status < 0;
	if (status <= 0)
		return NULL;
	if (++reading->line > INI_FILE_MAX_LINES) {
		error_set(reading->error, "the file has over %d lines", INI_FILE_MAX_LINES);
		fail_here(reading);
		return NULL;
	}
	SHA256Update(&reading->hash, (const uint8_t *)line.text, line.length);
	SHA256Update(&reading->hash, (const uint8_t *)"\n", 1);
	text = trim(line.text);
	reading->awaiting_key = !strchr("[#;", *text);
	if (*text == '[')
		read_heading(reading, text);
	return text_set(buffer, size, "%s", reading->awaiting_key ? text : "");
}

static int take_key(void *user, const char *section, const char *name, const char *value)
{
	struct ini_reading *reading = user;
	char key[128], copy[INI_FILE_MAX_LINE + 1];

	(void)section;
	reading->awaiting_key = false;
	normalise(key, sizeof(key), name);
	if (*reading->section) {
		deliver(reading, key, trim(TEXT_SET(copy, "%s", value)));
	} else {
		error_set(reading->error, "\"%.60s\" comes before any [section]; put it in one",
			  key);
		fail_here(reading);
	}
	return !reading->failed;
}

int ini_file_read(struct lines *lines, ini_entry_fn *handle, void *context, char *sha256,
		  struct error *error)
{
	struct ini_reading reading = {
		.lines = lines,
		.handle = handle,
		.context = context,
		.error = error,
	};

	ini_allow_multiline = false;
	ini_allow_inline_comments = false;
	ini_use_stack = false;
	ini_max_line = INI_FILE_MAX_LINE + 3;
	ini_initial_alloc = ini_max_line;
	SHA256Init(&reading.hash);
	if (ini_parse_stream(supply_line, &reading, take_key, &reading) && !reading.failed)
		return error_set(error, "%s cannot be read as an INI file", lines_name(lines));
	if (sha256)
		SHA256End(&reading.hash, sha256);
	return reading.failed ? -1 : 0;
}
