// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>

#include "base/alloc.h"
#include "os/command_line.h"
#include "os/ini_keys.h"
#include "suite/suite.h"

#define POINT "point"

static int parse_text(char *value, void *field, struct error *error)
{
	ini_strip_text_comment(value);
	value = ini_unquote(value);
	if (!*value)
		return error_set(error, "it has no value; give one, or remove the line");
	*(char **)field = must_have(strdup(value));
	return 0;
}

static int parse_command(char *value, void *field, struct error *error)
{
	static const struct binding none[] = { {} };

	*(char ***)field = command_line_expand(ini_unquote(value), none, error);
	return *(char ***)field ? 0 : -1;
}

#define IN_POINT(field) offsetof(struct point, field)

static const struct ini_key suite_keys[] = {
	{ "suite", "version", KEY_OPTIONAL, offsetof(struct suite, version), .kind = KEY_VERSION,
	  "1", SUITE_VERSION },
	{ "suite", "name", KEY_OPTIONAL, offsetof(struct suite, name), .kind = KEY_TEXT,
	  "the NIC, release 2.4", SUITE_TITLE_BYTES },
	{ POINT, "contract", KEY_REQUIRED, IN_POINT(contract), .kind = KEY_OTHER_WHOLE,
	  "contract.ini", .parse = parse_text },
	{ POINT, "evidence", KEY_CONDITIONAL, IN_POINT(evidence), .kind = KEY_OTHER_WHOLE,
	  "run.jsonl", .parse = parse_text },
	{ POINT, "command", KEY_CONDITIONAL, IN_POINT(command), .kind = KEY_OTHER_WHOLE,
	  "./load --size 64", .parse = parse_command },
	{ POINT, "probe", KEY_OPTIONAL, IN_POINT(probe), .kind = KEY_OTHER_WHOLE,
	  "./load --depth 1", .parse = parse_command },
	{ POINT, "duration", KEY_OPTIONAL, IN_POINT(duration_ps), .kind = KEY_TIME, "10 s" },
	{ POINT, "device", KEY_OPTIONAL, IN_POINT(device), .kind = KEY_OTHER_WHOLE, "01:00.0",
	  .parse = parse_text },
	{ POINT, "baseline", KEY_OPTIONAL, IN_POINT(baseline), .kind = KEY_OTHER_WHOLE,
	  "last-release.jsonl", .parse = parse_text },
	{ POINT, "sweep", KEY_OPTIONAL, IN_POINT(sweep), .kind = KEY_OTHER_WHOLE, "sweep.jsonl",
	  .parse = parse_text },
	{},
};

struct suite_reading {
	struct suite *suite;
	struct ini_form suite_form, point_form;
	struct ini_form *current;
};

/* A run of spaces or signs becomes one "_", so that the file needs no quotes and stays put. */
static void make_stem(struct point *point)
{
	char *end = point->stem;

	for (const char *c = point->name; *c; c += text_space_length(c) ?: 1) {
		bool is_letter = isalnum((unsigned char)*c) || (*c & 0x80 && !text_space_length(c));

		if (is_letter || (end > point->stem && strchr("-+.", *c)))
			*end++ = *c;
		else if (end == point->stem || end[-1] != '_')
			*end++ = '_';
	}
}

static int check_unique(const struct suite *suite, const struct point *point, struct error *error)
{
	for (const struct point *other = suite->point; other < point; other++)
		if (!strcasecmp(other->stem, point->stem))
			return error_set(
				error,
				"\"%s\" cannot be told from the point \"%s\" of line %u; give it other letters or digits",
				point->name, other->name, other->line);
	return 0;
}

static int start_point(struct suite_reading *reading, const struct ini_entry *entry,
		       struct error *error)
{
	struct suite *suite = reading->suite;
	struct point *point = &suite->point[suite->count];
	char *typed = entry->value + strlen(POINT), name[2 * POINT_NAME_BYTES];

	while (text_space_length(typed))
		typed += text_space_length(typed);
	text_set_printable(name, sizeof(name), ini_unquote(typed));
	if (!*name)
		return error_set(error,
				 "the point has no name; write, for example, [point read-64]");
	if (strlen(name) >= POINT_NAME_BYTES)
		return error_set(error, "the point's name is over %d bytes; shorten it",
				 POINT_NAME_BYTES - 1);
	if (suite->count == SUITE_MAX_POINTS)
		return error_set(error, "there are over %d points; split the suite",
				 SUITE_MAX_POINTS);
	suite->count++;
	TEXT_SET(point->name, "%s", name);
	point->line = entry->line;
	make_stem(point);
	reading->point_form = (struct ini_form){ suite_keys, .owner = point };
	reading->current = &reading->point_form;
	return check_unique(suite, point, error);
}

static int take_entry(void *context, const struct ini_entry *entry, struct error *error)
{
	struct suite_reading *reading = context;
	struct ini_entry plain = *entry;

	if (entry->key)
		return ini_form_take(reading->current, entry, error);
	if (!strncmp(entry->section, POINT, strlen(POINT)) &&
	    strchr(" ", entry->section[strlen(POINT)])) {
		if (start_point(reading, entry, error))
			return -1;
		plain.section = POINT;
	} else if (!strcmp(entry->section, "suite")) {
		reading->current = &reading->suite_form;
	} else {
		return error_set(
			error,
			"unknown section [%.60s]; a suite has [suite], and a [point NAME] for each contract",
			entry->section);
	}
	return ini_form_take(reading->current, &plain, error);
}

static int check_point(const struct point *point, struct error *error)
{
	if (!point->contract)
		return error_set(error,
				 "it lacks contract; add, for example, contract = contract.ini");
	if (point->evidence &&
	    (point->command || point->probe || point->device || point->duration_ps))
		return error_set(
			error,
			"it has evidence, which is a finished recording, so it takes no command, probe, duration or device");
	if (!point->evidence && !point->command)
		return error_set(
			error,
			"it has nothing to judge; add evidence = FILE, or a command to record");
	return 0;
}

static void place(const struct suite *suite, char **file)
{
	char *placed;

	/* "-" must not come to mean standard input. */
	if (!*file || **file == '/' || (!strcmp(suite->folder, ".") && strcmp(*file, "-")))
		return;
	placed = must_have(asprintf(&placed, "%s/%s", suite->folder, *file) < 0 ? NULL : placed);
	free(*file);
	*file = placed;
}

int suite_blame(const struct suite *suite, const struct point *point, struct error *error)
{
	return error_prefix(error, "%s:%u: [point %s]: ", suite->file, point->line, point->name);
}

static int finish(struct suite *suite, struct error *error)
{
	if (!suite->count)
		return error_set(error, "%s: there is no [point NAME] section, so nothing to judge",
				 suite->file);
	for (struct point *point = suite->point; point < suite->point + suite->count; point++) {
		if (check_point(point, error))
			return suite_blame(suite, point, error);
		place(suite, &point->contract);
		place(suite, &point->evidence);
		place(suite, &point->sweep);
		place(suite, &point->baseline);
	}
	return 0;
}

struct suite *suite_read(const char *file, struct error *error)
{
	struct lines *lines = lines_open(file, INI_FILE_MAX_LINE, error);
	struct suite_reading reading;
	struct suite *suite;
	char copy[PATH_MAX];

	if (!lines)
		return NULL;
	suite = xcalloc(1, sizeof(*suite));
	suite->file = file;
	TEXT_SET(suite->folder, "%s", dirname(TEXT_SET(copy, "%s", file)));
	reading = (struct suite_reading){ suite, .suite_form = { suite_keys, .owner = suite } };
	if (ini_file_read(lines, take_entry, &reading, NULL, error) || finish(suite, error)) {
		suite_free(suite);
		suite = NULL;
	}
	lines_close(lines);
	return suite;
}

void suite_free(struct suite *suite)
{
	for (struct point *point = suite->point; point < suite->point + suite->count; point++) {
		free(point->contract);
		free(point->evidence);
		free(point->sweep);
		free(point->baseline);
		words_free(point->probe);
		free(point->device);
		words_free(point->command);
	}
	free(suite);
}
