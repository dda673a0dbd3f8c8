// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "judgement.h"
#include "tool.h"

static bool is_text(struct json_object *value, const char *text)
{
	return json_object_is_type(value, json_type_string) &&
	       !strcmp(json_object_get_string(value), text);
}

static size_t list_length(struct json_object *list)
{
	return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

static bool list_has(struct json_object *result, const char *key, const char *text)
{
	struct json_object *list = json_object_object_get(result, key);

	for (size_t i = 0; i < list_length(list); i++)
		if (is_text(json_object_array_get_idx(list, i), text))
			return true;
	return false;
}

static double interval_end(struct json_object *result, size_t index)
{
	struct json_object *list = json_object_object_get(result, "rate_ci95_bytes_per_s");
	struct json_object *end =
		index < list_length(list) ? json_object_array_get_idx(list, index) : NULL;

	return end ? json_object_get_double(end) / 1e9 : NAN;
}

int judgement_ask(struct judgement *judgement, const char *gate, const char *contract,
		  const char *evidence, struct error *error)
{
	const char *argv[7] = { gate, "check", contract, "--evidence", evidence, "--json", NULL };
	struct json_object *result = tool_run(argv);
	struct json_object *verdict = json_object_object_get(result, "verdict");

	if (!verdict) {
		json_object_put(result);
		return error_set(error, "no verdict from: %s check %s --evidence %s --json", gate,
				 contract, evidence);
	}
	*judgement = (struct judgement){
		.passes = !is_text(verdict, "fail"),
		.target_missed = list_has(result, "findings", "target_missed"),
		.first = CAUSE_NONE,
		.low_gb_s = interval_end(result, 0),
		.high_gb_s = interval_end(result, 1),
	};
	for (unsigned int cause = 0; cause < CAUSE_COUNT; cause++) {
		if (is_text(json_object_object_get(result, "limit"), cause_names[cause]))
			judgement->first = cause;
		if (list_has(result, "limits", cause_names[cause]))
			judgement->named |= BIT(cause);
		if (list_has(result, "cannot_rule_out", cause_names[cause]))
			judgement->not_ruled_out |= BIT(cause);
	}
	json_object_put(result);
	return 0;
}
