// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "print/json.h"

struct json_object *json_add(struct json_object *to, const char *key, struct json_object *member)
{
	if (key)
		json_object_object_add(to, key, member);
	else
		json_object_array_add(to, member);
	return member;
}

void json_add_null(struct json_object *to, const char *key)
{
	json_add(to, key, NULL);
}

void json_add_number(struct json_object *to, const char *key, double number)
{
	char text[32];

	if (!isfinite(number))
		json_add(to, key, NULL);
	else if (number == floor(number) && fabs(number) < 0x1p63)
		json_add(to, key, json_object_new_int64((int64_t)number));
	else
		json_add(to, key,
			 json_object_new_double_s(number, TEXT_SET(text, "%.13g", number)));
}

void json_add_known(struct json_object *to, const char *key, uint64_t count)
{
	json_add(to, key, count ? json_object_new_uint64(count) : NULL);
}

void json_add_count(struct json_object *to, const char *key, uint64_t count)
{
	json_add(to, key, json_object_new_uint64(count));
}

void json_add_text(struct json_object *to, const char *key, const char *text)
{
	char *valid = text && *text ? text_printable(text) : NULL;

	json_add(to, key, valid ? json_object_new_string(valid) : NULL);
	free(valid);
}

void json_add_bool(struct json_object *to, const char *key, bool value)
{
	json_add(to, key, json_object_new_boolean(value));
}

void json_add_tristate(struct json_object *to, const char *key, enum tristate state)
{
	json_add(to, key,
		 state == STATE_UNKNOWN ? NULL : json_object_new_boolean(state == STATE_ON));
}

struct json_object *json_add_object(struct json_object *to, const char *key)
{
	return json_add(to, key, json_object_new_object());
}

struct json_object *json_add_array(struct json_object *to, const char *key)
{
	return json_add(to, key, json_object_new_array());
}

void json_add_interval(struct json_object *to, const char *key, double low, double high)
{
	struct json_object *pair;

	if (!isfinite(low) || !isfinite(high)) {
		json_add(to, key, NULL);
		return;
	}
	pair = json_add_array(to, key);
	json_add_number(pair, NULL, low);
	json_add_number(pair, NULL, high);
}

static void print(FILE *out, struct json_object *object, int flags)
{
	fputs(json_object_to_json_string_ext(object, flags | JSON_C_TO_STRING_NOSLASHESCAPE), out);
	fputc('\n', out);
	json_object_put(object);
}

void json_print(FILE *out, struct json_object *object)
{
	print(out, object, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED);
}

void json_print_line(FILE *out, struct json_object *object)
{
	print(out, object, JSON_C_TO_STRING_PLAIN);
}
