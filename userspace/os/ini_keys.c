// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <string.h>

#include "base/date.h"
#include "base/quantity.h"
#include "os/ini_keys.h"

/* The first of @keys that fits, or NULL. A @section or @name that is NULL fits any. */
static const struct ini_key *find(const struct ini_key *keys, const char *section, const char *name)
{
	for (const struct ini_key *key = keys; key->name; key++)
		if ((!section || !strcmp(key->section, section)) &&
		    (!name || !strcmp(key->name, name)))
			return key;
	return NULL;
}

static int unknown_section(const struct ini_key *keys, const char *section, struct error *error)
{
	const char *last = keys->section;

	for (const struct ini_key *key = keys; key->name; key++)
		last = key->section;
	error_set(error, "unknown section [%.60s]; use %s", section, keys->section);
	for (const struct ini_key *key = keys + 1; key->name; key++)
		if (strcmp(key->section, key[-1].section))
			TEXT_ADD(error->text, "%s%s", strcmp(key->section, last) ? ", " : " or ",
				 key->section);
	return -1;
}

static int take_heading(struct ini_form *form, const struct ini_entry *entry, struct error *error)
{
	const struct ini_key *key = find(form->keys, entry->section, NULL);

	if (!key)
		return unknown_section(form->keys, entry->section, error);
	form->section = key->section;
	for (; key; key = find(key + 1, form->section, NULL))
		form->heading_line[key - form->keys] = entry->line;
	return 0;
}

static int unknown_key(const struct ini_key *keys, const char *section, const char *name,
		       struct error *error)
{
	const struct ini_key *key = find(keys, NULL, name);

	if (key && !find(key + 1, NULL, name))
		return error_set(error, "%s does not belong in [%s]; move it to [%s]", name,
				 section, key->section);
	error_set(error, "unknown key \"%.60s\"; [%s] takes:", name, section);
	for (key = keys; (key = find(key, section, NULL)); key++)
		TEXT_ADD(error->text, " %s", key->name);
	return -1;
}

static int parse(const struct ini_key *key, char *value, void *field, struct error *error)
{
	switch (key->kind) {
	case KEY_COMMAND:
	case KEY_TEXT:
		if (strlen(value) >= key->max)
			return error_set(error, "the text is over %" PRIu64 " bytes; shorten it",
					 key->max - 1);
		if (key->kind == KEY_TEXT)
			text_set_printable(field, key->max, value);
		else
			text_set(field, key->max, "%s", value);
		return 0;
	case KEY_COUNT:
		return quantity_parse_count(value, key->max, field, error);
	case KEY_VERSION:
		if (quantity_parse_count(value, UINT32_MAX, field, error))
			return -1;
		if (*(uint64_t *)field <= key->max)
			return 0;
		return error_set(error,
				 "format %.20s is newer than this pcie-gate's %d; upgrade it",
				 value, (int)key->max);
	case KEY_RATE:
		return quantity_parse_rate(value, field, error);
	case KEY_TIME:
		return quantity_parse_time(value, field, error);
	case KEY_PERCENT:
		return quantity_parse_percent(value, field, error);
	case KEY_DATE:
		return date_parse(value, field, error);
	default:
		return key->parse(value, field, error);
	}
}

static int store(const struct ini_key *key, void *owner, char *value, struct error *error)
{
	if (key->kind != KEY_COMMAND && key->kind != KEY_OTHER_WHOLE) {
		if (key->kind == KEY_TEXT)
			ini_strip_text_comment(value);
		else
			ini_strip_comment(value);
		value = ini_unquote(value);
	}
	if (!*value && key->example)
		return error_set(error, "%s has no value; write, for example, %s = %s", key->name,
				 key->name, key->example);
	if (!*value)
		return error_set(error, "%s has no value; give one, or remove the line", key->name);
	if (parse(key, value, (char *)owner + key->offset, error))
		return error_prefix(error, "%s: ", key->name);
	return 0;
}

int ini_form_take(void *context, const struct ini_entry *entry, struct error *error)
{
	struct ini_form *form = context;
	const struct ini_key *key;
	unsigned int *line;

	if (!entry->key)
		return take_heading(form, entry, error);
	key = find(form->keys, form->section, entry->key);
	if (!key)
		return unknown_key(form->keys, form->section, entry->key, error);
	line = &form->key_line[key - form->keys];
	if (*line)
		return error_set(error, "%s is repeated from line %u; keep one", key->name, *line);
	*line = entry->line;
	return store(key, form->owner, entry->value, error);
}

unsigned int ini_form_line(const struct ini_form *form, const char *section, const char *name)
{
	size_t index = find(form->keys, section, name) - form->keys;

	return form->key_line[index] ?: form->heading_line[index];
}
