// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "facts.h"

void facts_set_number(struct json_object *facts, const char *key, double value)
{
	json_object_object_add(facts, key, json_object_new_double(value));
}

void facts_set_text(struct json_object *facts, const char *key, const char *text)
{
	json_object_object_add(facts, key, json_object_new_string(text));
}

void facts_add(struct json_object *facts, const char *key, struct json_object *item)
{
	if (!json_object_object_get(facts, key))
		json_object_object_add(facts, key, json_object_new_array());
	json_object_array_add(json_object_object_get(facts, key), item);
}

double facts_number(struct json_object *facts, const char *key)
{
	struct json_object *value = json_object_object_get(facts, key);

	return value ? json_object_get_double(value) : NAN;
}

static const char *text_of(struct json_object *value)
{
	return value ? json_object_get_string(value) : "";
}

const char *facts_text(struct json_object *facts, const char *key)
{
	return text_of(json_object_object_get(facts, key));
}

size_t facts_count(struct json_object *facts, const char *key)
{
	struct json_object *list = json_object_object_get(facts, key);

	return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

struct json_object *facts_item(struct json_object *facts, const char *key, size_t index)
{
	if (index >= facts_count(facts, key))
		return NULL;
	return json_object_array_get_idx(json_object_object_get(facts, key), index);
}

bool facts_list_has(struct json_object *facts, const char *key, const char *text)
{
	for (size_t i = 0; i < facts_count(facts, key); i++)
		if (!strcmp(text_of(facts_item(facts, key, i)), text))
			return true;
	return false;
}

enum cause facts_cause(struct json_object *facts, const char *key)
{
	for (unsigned int cause = 0; cause < CAUSE_NONE; cause++)
		if (!strcmp(facts_text(facts, key), cause_names[cause]))
			return cause;
	return CAUSE_NONE;
}

unsigned int facts_causes(struct json_object *facts, const char *key)
{
	unsigned int causes = 0;

	for (unsigned int cause = 0; cause < CAUSE_NONE; cause++)
		if (facts_list_has(facts, key, cause_names[cause]))
			causes |= BIT(cause);
	return causes;
}
