// SPDX-License-Identifier: GPL-2.0-or-later
/* perf stat -j: one object a line. */
#include <ctype.h>
#include <json-c/json.h>
#include <math.h>
#include <string.h>

#include "metrics/perf_row.h"

#define MAX_ROW 4096
#define VALUE_KEY "\"metric-value\""
#define UNIT_KEY "\"metric-unit\""

/* perf follows the locale even here, and a bare 100,00 is not JSON. */
static char *mend_decimal_commas(char *text)
{
	bool quoted = false;

	for (char *c = text; *c; c++) {
		if (*c == '\\' && c[1])
			c++;
		else if (*c == '"')
			quoted = !quoted;
		else if (!quoted && *c == ',' && isdigit((unsigned char)c[1]))
			*c = '.';
	}
	return text;
}

/* The member as text, whatever its type; empty if there is none. */
static const char *member(struct json_object *object, const char *key)
{
	return json_object_get_string(json_object_object_get(object, key)) ?: "";
}

static double number(struct json_object *object, const char *key, double otherwise)
{
	struct json_object *value = json_object_object_get(object, key);

	return value ? json_object_get_double(value) : otherwise;
}

void perf_json_prefix(struct json_object *object, struct perf_row *row)
{
	static const char *const keys[] = { "core",   "cache", "cluster", "die",
					    "socket", "node",  "thread" };

	if (*member(object, "cpu"))
		TEXT_SET(row->scope, "CPU%s", member(object, "cpu"));
	for (size_t i = 0; !*row->scope && i < ARRAY_SIZE(keys); i++)
		TEXT_SET(row->scope, "%s", member(object, keys[i]));
	row->of_thread = *member(object, "thread");
	row->time_s = number(object, "interval", NAN);
}

static void read_count(struct json_object *object, const char *count, struct perf_row *row)
{
	if (perf_row_take_count(row, count) != strlen(count)) {
		TEXT_SET(row->count_text, "%s", count);
		row->state = METRIC_COUNTED;
		row->count.value = NAN;
	}
	TEXT_SET(row->event, "%s", member(object, "event"));
	TEXT_SET(row->unit, "%s", member(object, "unit"));
}

static bool read_object(struct json_object *object, bool has_metric, struct perf_row *row)
{
	const char *count = member(object, "counter-value"), *group = member(object, "metricgroup");

	if (!object || !*count != !*member(object, "event") || !(*count || *group || has_metric))
		return false;
	if (*count)
		read_count(object, count, row);
	row->starts_group = *group;
	perf_row_take_pmu(row, group);
	TEXT_SET(row->cgroup, "%s", member(object, "cgroup"));
	perf_json_prefix(object, row);
	row->running = number(object, "pcnt-running", 100) / 100;
	row->repeated = *member(object, "variance");
	row->convincing = true;
	return true;
}

/* The metric, which comes last, may be unclosed or a bare -nan, and so no JSON. */
static bool read_metric(const char *text, struct perf_metric *metric)
{
	const char *label = strstr(text, UNIT_KEY);
	char copy[METRIC_NAME_BYTES];

	if (!label)
		return false;
	text += strlen(VALUE_KEY);
	perf_metric_read_value(text + strspn(text, " :\""), &metric->value);
	label += strlen(UNIT_KEY);
	label += strspn(label, " :");
	label += *label == '"';
	perf_metric_set_comment(metric, TEXT_SET(copy, "%.*s", (int)strcspn(label, "\""), label));
	return true;
}

bool perf_json_row(const char *line, struct perf_row *row)
{
	const char *start = strchr(line, '{');
	bool found, has_metric = false;
	struct json_object *object;
	char text[MAX_ROW], *metric;

	if (!start || (!strstr(start, "\"counter-value\"") && !strstr(start, "\"metric")))
		return false;
	perf_row_start(row, PERF_JSON);
	metric = strstr(TEXT_SET(text, "%s", start), VALUE_KEY);
	if (metric) {
		has_metric = read_metric(metric, &row->metric);
		while (strchr(", ", metric[-1]))
			metric--;
		text_set(metric, 2, "}");
	}
	object = json_tokener_parse(mend_decimal_commas(text));
	if (!object && text[strlen(text) - 1] != '}')
		object = json_tokener_parse(TEXT_ADD(text, "}"));
	found = read_object(object, has_metric, row);
	json_object_put(object);
	return found;
}
