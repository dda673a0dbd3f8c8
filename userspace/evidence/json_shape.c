// SPDX-License-Identifier: GPL-2.0-or-later
#include <json-c/json_visit.h>
#include <string.h>

#include "evidence/json_shape.h"

static bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}

/* cppcheck-suppress constParameter */
static int collect(struct json_object *object, int flags, struct json_object *parent,
		   const char *key, size_t *index, void *context)
{
	struct json_shape *shape = context;

	(void)flags, (void)parent, (void)key, (void)index;
	if (json_object_is_type(object, json_type_double))
		return JSON_C_VISIT_RETURN_ERROR;
	if (!json_object_is_type(object, json_type_int))
		return JSON_C_VISIT_RETURN_CONTINUE;
	if (json_object_get_int64(object) < 0 || shape->count == JSON_SHAPE_MAX_NUMBERS)
		return JSON_C_VISIT_RETURN_ERROR;
	shape->number[shape->count++].object = object;
	return JSON_C_VISIT_RETURN_CONTINUE;
}

/* Outside its strings, json-c's own text has digits only where it has numbers. */
static void locate_numbers(struct json_shape *shape)
{
	const char *text = shape->text;
	bool in_string = false;
	size_t at = 0;

	for (unsigned int i = 0; i < shape->count; i++) {
		for (; in_string || !is_digit(text[at]); at += text[at] == '\\' ? 2 : 1)
			in_string ^= text[at] == '"';
		shape->number[i].start = at;
		while (is_digit(text[at]))
			at++;
		shape->number[i].end = at;
	}
}

void json_shape_learn(struct json_shape *shape, struct json_object *object, const char *line)
{
	const char *text;

	shape->text = NULL;
	shape->count = 0;
	/* Learning costs as much as parsing, so while it does not pay it is tried ever less. */
	if (shape->misses & (shape->misses - 1) || json_c_visit(object, 0, collect, shape))
		return;
	/* A line that is just what json-c would write has no repeated key, and no other oddity. */
	text = json_object_to_json_string_ext(object, JSON_C_TO_STRING_NOSLASHESCAPE);
	if (!text || strcmp(text, line))
		return;
	shape->text = text;
	locate_numbers(shape);
}

/* Returns what follows the number, or NULL if it is not a plain one of 64 bits. */
static const char *take_number(const char *text, struct json_object *object)
{
	uint64_t value = 0;

	if (!is_digit(text[0]) || (text[0] == '0' && is_digit(text[1])))
		return NULL;
	for (; is_digit(*text); text++)
		if (__builtin_mul_overflow(value, 10, &value) ||
		    __builtin_add_overflow(value, *text - '0', &value))
			return NULL;
	json_object_set_uint64(object, value);
	return text;
}

static bool refill(const struct json_shape *shape, const char *line)
{
	size_t at = 0;

	for (unsigned int i = 0; i < shape->count; i++) {
		size_t length = shape->number[i].start - at;

		if (strncmp(line, shape->text + at, length))
			return false;
		line = take_number(line + length, shape->number[i].object);
		if (!line)
			return false;
		at = shape->number[i].end;
	}
	return !strcmp(line, shape->text + at);
}

bool json_shape_refill(struct json_shape *shape, const char *line)
{
	if (shape->text && refill(shape, line)) {
		shape->misses = 0;
		return true;
	}
	shape->text = NULL;
	shape->misses++;
	return false;
}
