// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * perf stat's default form:
 *
 *   [TIME] [SCOPE [CPUS]] COUNT [UNIT] EVENT [CGROUP] [# METRIC] [( +- SPREAD% )] [(RUNNING%)]
 *   [TIME] [SCOPE [CPUS]] [GROUP [(PMU)]]              # METRIC  [( +- SPREAD% )] [(RUNNING%)]
 *
 * Each further metric of an event has a line of its own, and the last of them has the share.
 */
#include <math.h>
#include <string.h>

#include "metrics/perf_row.h"

#define BLANKS " \t"
#define MAX_WORDS 3
#define SCALED "scaled from "
#define WORD_BYTES METRIC_NAME_BYTES

static const char *skip_blanks(const char *text)
{
	return text + strspn(text, BLANKS);
}

/* Copies the word at @text, and returns the start of the next. */
static const char *take_word(const char *text, char *word)
{
	size_t length = strcspn(text, BLANKS);

	length += perf_event_suffix_length(text + length);
	text_set(word, WORD_BYTES, "%.*s", (int)length, text);
	return skip_blanks(text + length);
}

/* "1.5 [+- 0.1] seconds time elapsed", "user" or "sys". perf never groups these digits. */
static bool read_seconds(const char *text, struct perf_row *row)
{
	static const char *const names[] = { PERF_ELAPSED, "seconds user", "seconds sys" };
	size_t length = perf_row_take_count(row, text);
	struct perf_number spread;

	text = skip_blanks(text + length);
	if (length && !strncmp(text, "+-", 2)) {
		text = skip_blanks(text + 2);
		text = skip_blanks(text + perf_number_read(text, &spread));
	}
	for (size_t i = 0; length && i < ARRAY_SIZE(names); i++) {
		if (strncmp(text, names[i], strlen(names[i])) ||
		    !strchr("(", *skip_blanks(text + strlen(names[i]))))
			continue;
		TEXT_SET(row->event, "%s", names[i]);
		TEXT_SET(row->unit, "s");
		perf_number_as_decimal(&row->count);
		row->repeated = strstr(text, "+-");
		row->is_time = true;
		row->convincing = true;
		return true;
	}
	return false;
}

static const char *read_prefix(const char *text, struct perf_row *row)
{
	const char *next;
	bool counts_cpus;
	char word[WORD_BYTES];

	text = skip_blanks(text + perf_row_take_time(row, text));
	next = take_word(text, word);
	if (!perf_row_take_scope(row, word, &counts_cpus))
		return text;
	return counts_cpus ? take_word(next, word) : next;
}

static bool is_unit(const char *word)
{
	static const char *const units[] = { "msec", "ns", "us", "Joules", "MiB", "MB", "Bytes" };

	for (size_t i = 0; i < ARRAY_SIZE(units); i++)
		if (!strcmp(word, units[i]))
			return true;
	return false;
}

/* Reads up to the comment, and returns that; or NULL if these are not the words of a row. */
static const char *read_names(const char *after_count, struct perf_row *row)
{
	const char *text = skip_blanks(after_count);
	bool adjacent = text == after_count + 1, has_unit;
	char word[MAX_WORDS][WORD_BYTES] = {};
	size_t count = 0;

	if (text == after_count)
		return NULL;
	for (; !strchr("#([", *text); count++) {
		if (count == MAX_WORDS)
			return NULL;
		text = take_word(text, word[count]);
	}
	/* Two words are unit and event, or event and cgroup: an empty unit is padded. */
	has_unit = count > 1 && (is_unit(word[0]) || (adjacent && perf_event_is_likely(word[1])));
	if (count - has_unit > 2 || !perf_event_is_possible(word[has_unit]) ||
	    (count > 1 && !has_unit && adjacent && !perf_event_is_likely(word[0])))
		return NULL;
	if (has_unit)
		TEXT_SET(row->unit, "%s", word[0]);
	else if (!strncmp(text, "(msec)", 6))
		TEXT_SET(row->unit, "msec");
	TEXT_SET(row->event, "%s", word[has_unit]);
	TEXT_SET(row->cgroup, "%s", word[has_unit + 1]);
	return text;
}

/* Returns whether @text starts with a value. */
static bool read_metric(const char *text, struct perf_row *row)
{
	size_t length = perf_metric_read_value(text, &row->metric.value);
	char label[METRIC_NAME_BYTES];

	TEXT_SET(label, "%.*s", (int)strcspn(text + length, "([#"), text + length);
	/* perf prints decimals, so "# 3 runs" is someone's remark. */
	if (length > strspn(text, "0123456789"))
		perf_metric_set_comment(&row->metric, label);
	return length;
}

static void read_comment(const char *text, struct perf_row *row)
{
	const char *hash = strchr(text, '#');
	struct perf_number number;

	if (hash && perf_number_read(skip_blanks(hash + 1), &number)) {
		perf_number_as_decimal(&number);
		row->decimal = number.decimal;
		row->convincing = true;
	}
	if (hash)
		read_metric(skip_blanks(hash + 1), row);
	row->repeated = strstr(text, "+-");
	/* Old versions print the running share in square brackets, or as "scaled from". */
	for (; (text = strpbrk(text, "([")); text++) {
		const char *inside = skip_blanks(text + 1);
		size_t length;

		if (!strncmp(inside, SCALED, strlen(SCALED)))
			inside += strlen(SCALED);
		length = perf_number_read(inside, &number);
		if (length && inside[length] == '%' && number.value <= 100)
			row->running = number.value / 100;
	}
}

static bool read_continuation(const char *text, struct perf_row *row)
{
	const char *hash = strchr(text, '#');
	char word[WORD_BYTES];

	if (*text != '#') {
		text = take_word(text, word);
		if (!perf_event_is_possible(word) || strpbrk(word, ":/"))
			return false;
		if (*text == '(') {
			text = take_word(text, word);
			perf_row_take_pmu(row, word);
		}
		row->starts_group = true;
	}
	if (text != hash || !read_metric(skip_blanks(hash + 1), row))
		return false;
	read_comment(text, row);
	row->convincing = *row->metric.name && *row->metric.unit && strchr(row->metric.name, '_');
	return true;
}

bool perf_text_row(const char *line, struct perf_row *row)
{
	const char *text = skip_blanks(line);
	size_t length;

	perf_row_start(row, PERF_TEXT);
	if (read_seconds(text, row))
		return true;
	text = read_prefix(text, row);
	length = perf_row_take_count(row, text);
	if (!length)
		return read_continuation(text, row);
	text = read_names(text + length, row);
	if (!text)
		return false;
	row->convincing = *row->count_text == '<' || perf_event_is_likely(row->event);
	read_comment(text, row);
	return true;
}
