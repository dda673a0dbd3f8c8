// SPDX-License-Identifier: GPL-2.0-or-later
/*
 *   [time] [port | SCOPE [cpus]] LABEL...
 *   [TIME] [PORT | SCOPE [CPUS]] VALUE...
 *
 * In text, labels hold spaces, and a long one is parted from its neighbour by one space alone
 * and drifts from its values. So they are told apart by their words, and a row is read only if
 * it has a value for each.
 */
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "metrics/perf_table.h"

/* A spreadsheet may have quoted each cell. */
#define BLANKS " \t\""
#define SEPARATORS ",;|"
#define HEX "0123456789abcdefABCDEF"
#define IOSTAT_LABEL "Inbound Read(MB)"

static bool is_one_of(const char *word, size_t length, const char *list)
{
	char wanted[32];

	return length && strstr(list, TEXT_SET(wanted, " %.*s ", (int)length, word)) &&
	       length + 2 < sizeof(wanted);
}

/* Skips the titles of the columns that hold a row's time and place. */
static const char *skip_titles(const char *text)
{
	text += *text == '#';
	for (;;) {
		size_t length;

		text += strspn(text, BLANKS SEPARATORS);
		length = strcspn(text, BLANKS SEPARATORS);
		if (!is_one_of(
			    text, length,
			    " time port cpu CPU cpus core cache cluster die socket node comm-pid "))
			return text;
		text += length;
	}
}

/* Whether @word is the last of the label that starts at @label. */
static bool ends_label(const char *label, const char *word, size_t length)
{
	size_t gap = strspn(word + length, BLANKS);

	if (gap > 2 || !word[length + gap] || word[length - 1] == ')')
		return true;
	if (word - label > 2 && word[-2] == ' ')
		return true;
	if (memchr(word, '_', length))
		return strncmp(word, "per_", 4);
	/* Two spaces follow a unit. */
	if (gap == 2)
		return false;
	if (word == label)
		return is_one_of(word, length, " GHz IPC CPI retiring ");
	return is_one_of(word, length,
			 " cycle insn idle branches refs accesses hits bound speculation ");
}

static size_t label_length(const char *label, char separator)
{
	const char *word = label;

	if (separator)
		return strcspn(label, (const char[]){ separator, '"', '\0' });
	while (!ends_label(label, word, strcspn(word, BLANKS))) {
		word += strcspn(word, BLANKS);
		word += strspn(word, BLANKS);
	}
	return word + strcspn(word, BLANKS) - label;
}

static void set_label(struct perf_table *table, const char *label)
{
	struct perf_metric *column = &table->column[table->columns++];

	if (!table->is_iostat) {
		perf_metric_set_label(column, label);
		return;
	}
	/* perf divides by 2 to the 20th. */
	TEXT_SET(column->name, "%.*s", (int)strcspn(label, "("), label);
	TEXT_SET(column->unit, "MiB");
}

static bool is_perfs_label(const char *label)
{
	struct perf_metric metric;

	perf_metric_set_label(&metric, label);
	return strstr(label, " per cycle") || !strncmp(metric.name, "tma_", 4) ||
	       (strstr(label, "  ") && strpbrk(metric.unit, "%/"));
}

/* Returns whether these are labels, and stores them in @table if it is not NULL. */
static bool split_labels(const char *text, char separator, bool expected, struct perf_table *table)
{
	size_t count = 0;

	for (size_t length; *text; text += length + strspn(text + length, BLANKS SEPARATORS)) {
		char label[METRIC_NAME_BYTES];

		length = label_length(text, separator);
		TEXT_SET(label, "%.*s", (int)length, text);
		if (++count > PERF_TABLE_MAX_COLUMNS || isdigit((unsigned char)*label) ||
		    strpbrk(label, "#:=<\"'"))
			return false;
		expected = expected || is_perfs_label(label);
		if (table)
			set_label(table, label);
	}
	return expected && count;
}

bool perf_table_read_labels(struct perf_table *table, const char *line, bool expected)
{
	const char *text = skip_titles(line), *mark = strpbrk(text, SEPARATORS);
	bool is_iostat = !strncmp(text, IOSTAT_LABEL, strlen(IOSTAT_LABEL));
	char separator = (char)(mark ? *mark : 0);

	/* The heading of intervals. Over counts, it goes on with "counts unit events". */
	expected |= text > line && strstr(line, "time") && strchr("#t", *line) && !mark;
	if (!strncmp(text, "counts ", 7) ||
	    !split_labels(text, separator, is_iostat || (expected && !mark), NULL))
		return false;
	table->columns = 0;
	table->separator = separator;
	table->is_iostat = is_iostat;
	return split_labels(text, separator, true, table);
}

/* Copies the next cell, without its padding. Returns NULL if there is none. */
static char *take_cell(const char **text, char separator, char *cell, size_t size)
{
	const char ends[] = { ' ', '\t', '"', separator, '\0' };
	const char *start = *text + strspn(*text, BLANKS);
	size_t length = strcspn(start, ends);

	if (!*start)
		return NULL;
	*text = start + length + strspn(start + length, BLANKS);
	*text += separator && **text == separator;
	return text_set(cell, size, "%.*s", (int)length, start);
}

static bool is_port(const char *cell)
{
	size_t domain = strspn(cell, HEX);

	return domain >= 4 && cell[domain] == ':' && strspn(cell + domain + 1, HEX) == 2 &&
	       !cell[domain + 3];
}

static const char *read_prefix(struct perf_table *table, const char *text)
{
	struct perf_row *prefix = &table->prefix;
	const char *next = text;
	bool counts_cpus = false;
	char cell[64];

	perf_row_start(prefix, table->separator ? PERF_CSV : PERF_TEXT);
	if (take_cell(&next, table->separator, cell, sizeof(cell)) &&
	    (perf_row_take_time(prefix, cell) || !strcmp(cell, "summary")))
		text = next;
	next = text;
	if (!take_cell(&next, table->separator, cell, sizeof(cell)))
		return text;
	if (table->is_iostat && is_port(cell))
		TEXT_SET(prefix->scope, "%s", cell);
	else if (!perf_row_take_scope(prefix, cell, &counts_cpus))
		return text;
	if (counts_cpus)
		take_cell(&next, table->separator, cell, sizeof(cell));
	return next;
}

/* A count is whole, so 20.480 is one that a spreadsheet has grouped; a metric never is. */
static size_t read_value(const struct perf_table *table, const char *cell, double *value)
{
	struct perf_number count;
	size_t length;

	if (!table->is_iostat)
		return perf_metric_read_value(cell, value);
	length = perf_number_read(cell, &count);
	*value = count.value;
	return length;
}

bool perf_table_read_values(struct perf_table *table, const char *line)
{
	const char *text = table->columns ? read_prefix(table, line) : "";
	size_t count = 0;
	char cell[64];

	for (; take_cell(&text, table->separator, cell, sizeof(cell)); count++) {
		struct perf_metric *column = &table->column[count];
		const char *rest;

		/* In CSV, an event that has no metric may leave an empty cell. */
		if (count >= table->columns && !*cell) {
			count--;
			continue;
		}
		if (count >= table->columns)
			return false;
		rest = cell + read_value(table, cell, &column->value);
		if (*rest && (rest == cell || strcmp(rest, "%")))
			return false;
		if (*rest)
			TEXT_SET(column->unit, "%%");
	}
	return count && count == table->columns && (!table->is_iostat || *table->prefix.scope);
}

bool perf_table_read_json(struct perf_table *table, const char *line)
{
	struct json_object *object = *line == '{' ? json_tokener_parse(line) : NULL;
	bool found = false;

	if (json_object_is_type(object, json_type_object)) {
		json_object_object_foreach(object, label, value)
			found |= value && is_perfs_label(label);
	}
	if (found) {
		table->columns = 0;
		table->is_iostat = false;
		perf_row_start(&table->prefix, PERF_JSON);
		perf_json_prefix(object, &table->prefix);
		json_object_object_foreach(object, label, value) {
			double number;

			if (table->columns == PERF_TABLE_MAX_COLUMNS || !strcmp(label, "cpu") ||
			    !json_object_is_type(value, json_type_string) ||
			    !perf_metric_read_value(json_object_get_string(value), &number))
				continue;
			table->column[table->columns].value = number;
			set_label(table, label);
		}
	}
	json_object_put(object);
	return found;
}

void perf_table_cell(const struct perf_table *table, size_t column, struct perf_row *row)
{
	const struct perf_metric *cell = &table->column[column];

	*row = table->prefix;
	row->starts_group = true;
	row->in_table = true;
	if (!table->is_iostat) {
		row->metric = *cell;
		return;
	}
	TEXT_SET(row->event, "%s", cell->name);
	TEXT_SET(row->unit, "%s", cell->unit);
	row->count.value = cell->value;
	row->is_undefined = isnan(cell->value);
	row->state = row->is_undefined ? METRIC_NOT_COUNTED : METRIC_COUNTED;
}
