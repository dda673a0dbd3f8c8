/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Builds JSON with json-c. Keys carry their unit, and what is unknown is null. */
#ifndef PRINT_JSON_H
#define PRINT_JSON_H

#include <json-c/json.h>
#include <stdio.h>

#include "base/unknown.h"
#include "base/util.h"

/* Each adds to the object @to under @key, or appends to the array @to if @key is NULL. */

/* Takes over @member, and returns it. */
struct json_object *json_add(struct json_object *to, const char *key, struct json_object *member);
/* Exact, even above 2^53. */
void json_add_count(struct json_object *to, const char *key, uint64_t count);
/* To 13 digits; null unless finite */
void json_add_number(struct json_object *to, const char *key, double number);
/* For counts and sizes where 0 means unknown. */
void json_add_known(struct json_object *to, const char *key, uint64_t count);
/* null if NULL or empty */
void json_add_text(struct json_object *to, const char *key, const char *text);
void json_add_bool(struct json_object *to, const char *key, bool value);
void json_add_tristate(struct json_object *to, const char *key, enum tristate state);
void json_add_null(struct json_object *to, const char *key);
/* [low, high], or null unless both are known */
void json_add_interval(struct json_object *to, const char *key, double low, double high);
/* These return the new, empty member. */
struct json_object *json_add_object(struct json_object *to, const char *key);
struct json_object *json_add_array(struct json_object *to, const char *key);

/* Both print @object and free it: indented, or on one line. */
void json_print(FILE *out, struct json_object *object);
void json_print_line(FILE *out, struct json_object *object);

#endif /* PRINT_JSON_H */
