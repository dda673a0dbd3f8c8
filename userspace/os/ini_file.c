// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
#include <sha2.h>
#include <string.h>

#include "os/ini_file.h"

struct ini_reading {
	ini_entry_fn *handle;
	void *context;
	char section[128];
	unsigned int line;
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

static int deliver(struct ini_reading *reading, const char *key, char *value, struct error *error)
{
	struct ini_entry entry = { reading->section, key, value, reading->line };

	return reading->handle(reading->context, &entry, error);
}

static int read_heading(struct ini_reading *reading, char *text, struct error *error)
{
	char *close;

	ini_strip_comment(text);
	close = strchr(text, ']');
	if (!close || close[1])
		return error_set(error, "\"%.60s\" is not a heading; write [name] alone", text);
	*close = '\0';
	normalise(reading->section, sizeof(reading->section), trim(text + 1));
	return deliver(reading, NULL, trim(text + 1), error);
}

static int read_key(struct ini_reading *reading, char *text, struct error *error)
{
	char key[128], *sign = strpbrk(text, "=:");

	if (!sign)
		return error_set(
			error,
			"expected \"key = value\" or \"[section]\"; keep a value on one line, and start a comment with #");
	*sign = '\0';
	normalise(key, sizeof(key), text);
	if (!*reading->section)
		return error_set(error, "\"%.60s\" comes before any [section]; put it in one", key);
	return deliver(reading, key, trim(sign + 1), error);
}

static int read_line(struct ini_reading *reading, char *text, struct error *error)
{
	if (++reading->line > INI_FILE_MAX_LINES)
		return error_set(error, "the file has over %d lines", INI_FILE_MAX_LINES);
	if (!*text || *text == '#' || *text == ';')
		return 0;
	if (*text == '[')
		return read_heading(reading, text, error);
	return read_key(reading, text, error);
}

int ini_file_read(struct lines *lines, ini_entry_fn *handle, void *context, char *sha256,
		  struct error *error)
{
	struct ini_reading reading = { .handle = handle, .context = context };
	struct line line;
	SHA2_CTX hash;
	int status;

	SHA256Init(&hash);
	while ((status = lines_next(lines, &line, error)) > 0) {
		SHA256Update(&hash, (const uint8_t *)line.text, line.length);
		SHA256Update(&hash, (const uint8_t *)"\n", 1);
		if (read_line(&reading, trim(line.text), error))
			return error_prefix(error, "%s:%u: ", lines_name(lines), reading.line);
	}
	if (sha256)
		SHA256End(&hash, sha256);
	return status;
}
