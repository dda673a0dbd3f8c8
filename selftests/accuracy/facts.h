/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Members of a JSON object: the facts of a trial, or what pcie-gate printed. */
#ifndef ACCURACY_FACTS_H
#define ACCURACY_FACTS_H

#include <json-c/json.h>

#include "intervention.h"

void facts_set_number(struct json_object *facts, const char *key, double value);
void facts_set_text(struct json_object *facts, const char *key, const char *text);
/* Appends to a list, and makes it if need be. */
void facts_add(struct json_object *facts, const char *key, struct json_object *item);

/* NAN, "" and no items if there is no such member. */
double facts_number(struct json_object *facts, const char *key);
const char *facts_text(struct json_object *facts, const char *key);
size_t facts_count(struct json_object *facts, const char *key);
struct json_object *facts_item(struct json_object *facts, const char *key, size_t index);
bool facts_list_has(struct json_object *facts, const char *key, const char *text);

/* The cause that a member names, or CAUSE_NONE. */
enum cause facts_cause(struct json_object *facts, const char *key);
/* A bit for each cause that a list names. */
unsigned int facts_causes(struct json_object *facts, const char *key);

#endif /* ACCURACY_FACTS_H */
