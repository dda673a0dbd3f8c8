// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * perf stat -x:
 *
 *   [TIME,][SCOPE,[CPUS,]]COUNT,UNIT,EVENT,[CGROUP,][SPREAD%,]RUN_TIME,RUNNING[,METRIC,UNIT]
 *   [TIME,][SCOPE,[CPUS,]],,,,METRIC,UNIT
 *
 * perf quotes nothing. With -x, a decimal comma or a comma in an event's name splits a field.
 */
#include <string.h>

#include "metrics/perf_row.h"

#define DIGITS "0123456789"
#define SEPARATORS ",;\t|:"
#define LEAST_FIELDS 5
#define LEAST_EMPTY_FIELDS 3
#define MAX_FIELDS 48
#define MAX_ROW 2048

struct fields {
	char text[MAX_ROW];
	const char *field[MAX_FIELDS];
	size_t count, at;
	char separator;
};

static void split(const char *line, char separator, struct fields *fields)
{
	const char separators[] = { separator, '\0' };
	char *rest = TEXT_SET(fields->text, "%s", line), *field;

	fields->count = 0;
	fields->at = 0;
	fields->separator = separator;
	while (fields->count < MAX_FIELDS && (field = strsep(&rest, separators))) {
		size_t length;

		field += strspn(field, " \"");
		for (length = strlen(field); length && strchr(" \"", field[length - 1]);)
			field[--length] = '\0';
		fields->field[fields->count++] = field;
	}
}

static const char *peek(const struct fields *fields, size_t ahead)
{
	return fields->at + ahead < fields->count ? fields->field[fields->at + ahead] : "";
}

static const char *take(struct fields *fields)
{
	const char *field = peek(fields, 0);

	fields->at++;
	return field;
}

static bool is_digits(const char *field)
{
	return *field && !field[strspn(field, DIGITS)];
}

static bool is_spread(const char *field)
{
	return strspn(field, DIGITS) && !strcmp(field + strspn(field, DIGITS ".,"), "%");
}

/* Takes a number, with its fraction if a decimal comma has cut that off. */
static const char *take_number(struct fields *fields, char *text, size_t size)
{
	text_set(text, size, "%s", take(fields));
	if (fields->separator == ',' && is_digits(text) && is_digits(peek(fields, 0)))
		text_add(text, size, ",%s", take(fields));
	return text;
}

static void take_prefix(struct fields *fields, struct perf_row *row)
{
	bool counts_cpus;

	if (!strcmp(peek(fields, 0), "summary") || perf_row_take_time(row, peek(fields, 0)))
		take(fields);
	if (perf_row_take_scope(row, peek(fields, 0), &counts_cpus))
		fields->at += 1 + counts_cpus;
}

static bool has_open_slash(const char *event)
{
	const char *slash = strchr(event, '/');

	return slash && !strchr(slash + 1, '/') && strncmp(event, "mem:", 4);
}

static bool take_event(struct fields *fields, struct perf_row *row)
{
	if (strspn(peek(fields, 0), DIGITS))
		return false;
	TEXT_SET(row->unit, "%s", take(fields));
	TEXT_SET(row->event, "%s", take(fields));
	while (fields->at < fields->count &&
	       (has_open_slash(row->event) ||
		(fields->separator == ':' && perf_event_is_possible(peek(fields, 0)))))
		TEXT_ADD(row->event, "%c%s", fields->separator, take(fields));
	return perf_event_is_possible(row->event);
}

static void take_spread(struct fields *fields, struct perf_row *row)
{
	if (is_digits(peek(fields, 0)) && is_spread(peek(fields, 1)))
		take(fields);
	if (is_spread(peek(fields, 0)))
		row->repeated = take(fields);
}

static bool take_running(struct fields *fields, struct perf_row *row)
{
	struct perf_number percent;
	char text[32];

	if (!strspn(peek(fields, 0), DIGITS) && fields->at < fields->count)
		TEXT_SET(row->cgroup, "%s", take(fields));
	take_spread(fields, row);
	if (!is_digits(take(fields)))
		return false;
	take_number(fields, text, sizeof(text));
	if (perf_number_read(text, &percent) != strlen(text) || !(percent.value <= 100) ||
	    strlen(strpbrk(text, ".,") ?: "") > strlen(".00"))
		return false;
	row->running = percent.value / 100;
	return percent.decimal || perf_event_is_likely(row->event);
}

/* perf cuts a metric's value at a decimal comma, and leaves one that is nan empty. */
static void take_metric(struct fields *fields, struct perf_row *row)
{
	const char *value = take(fields);

	if (perf_metric_read_value(value, &row->metric.value) == strlen(value))
		perf_metric_set_comment(&row->metric, take(fields));
}

/* A further metric of the event before, or the name of a group of metrics. */
static bool read_continuation(struct fields *fields, struct perf_row *row)
{
	size_t first = fields->at, last = fields->count - 1, empty = 0;
	struct perf_number percent;

	while (last > first && !*fields->field[last])
		last--;
	for (size_t i = first; i < last; i++)
		empty += !*fields->field[i];
	if (empty < LEAST_EMPTY_FIELDS)
		return false;
	if (!*fields->field[last - 1] && !strstr(fields->field[last], "  ")) {
		row->starts_group = true;
		perf_row_take_pmu(row, fields->field[last]);
		if (perf_number_read(peek(fields, 2), &percent) && percent.value <= 100)
			row->running = percent.value / 100;
		return true;
	}
	fields->at = last - 1;
	take_metric(fields, row);
	row->convincing = *row->metric.name && *row->metric.unit;
	return true;
}

static bool read_fields(struct fields *fields, struct perf_row *row)
{
	char text[64];

	perf_row_start(row, PERF_CSV);
	take_prefix(fields, row);
	if (!*peek(fields, 0))
		return read_continuation(fields, row);
	take_number(fields, text, sizeof(text));
	if (perf_row_take_count(row, text) != strlen(text) || !take_event(fields, row))
		return false;
	row->convincing = true;
	/* The oldest versions stop at the event. */
	if (fields->at == fields->count)
		return perf_event_is_likely(row->event);
	if (!take_running(fields, row))
		return false;
	take_metric(fields, row);
	return true;
}

bool perf_csv_row(const char *line, struct perf_row *row)
{
	struct fields fields;

	for (const char *separator = SEPARATORS; *separator; separator++) {
		if (!strchr(line, *separator))
			continue;
		split(line, *separator, &fields);
		if (read_fields(&fields, row))
			return true;
	}
	return false;
}

bool perf_csv_resembles(const char *line)
{
	struct fields fields;

	for (const char *separator = SEPARATORS; *separator && strspn(line, DIGITS "<\"");
	     separator++) {
		split(line, *separator, &fields);
		for (size_t i = 2; fields.count >= LEAST_FIELDS && i < fields.count; i++)
			if (perf_event_is_generic(fields.field[i]))
				return true;
	}
	return false;
}
