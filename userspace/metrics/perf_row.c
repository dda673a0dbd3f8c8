// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "metrics/perf_row.h"

#define DIGITS "0123456789"
#define NANOSECOND_DIGITS 9
#define SECOND_COLUMNS 6
#define TIME_KEY "{\"interval\" : "
/* A scope, a unit, and the event. */
#define RESEMBLING_WORDS 3

void perf_row_start(struct perf_row *row, enum perf_form form)
{
	*row = (struct perf_row){ form, .time_s = NAN, .running = 1 };
}

/* perf prints an interval's end with a dot in every locale. */
size_t perf_row_take_time(struct perf_row *row, const char *text)
{
	size_t whole = strspn(text, DIGITS);

	if (!whole || text[whole] != '.' || strspn(text + whole + 1, DIGITS) != NANOSECOND_DIGITS)
		return 0;
	row->time_s = strtod(text, NULL);
	return whole + 1 + NANOSECOND_DIGITS;
}

/* The padding tells perf's time stamps from those that a program prints. */
const char *perf_row_find_time(const char *line)
{
	const char *key = strstr(line, TIME_KEY);
	struct perf_row row;

	if (key && perf_row_take_time(&row, key + strlen(TIME_KEY)))
		return key + strlen(TIME_KEY);
	for (const char *dot = line; (dot = strchr(dot, '.')); dot++) {
		const char *time;

		if (dot - line < SECOND_COLUMNS || dot[-SECOND_COLUMNS] != ' ')
			continue;
		time = dot - SECOND_COLUMNS + strspn(dot - SECOND_COLUMNS, " ");
		if (perf_row_take_time(&row, time))
			return time;
	}
	return NULL;
}

size_t perf_row_take_count(struct perf_row *row, const char *text)
{
	size_t length = perf_number_read(text, &row->count);

	row->state = METRIC_COUNTED;
	for (enum metric_state state = METRIC_NOT_SUPPORTED;
	     *text == '<' && state <= METRIC_NOT_COUNTED; state++) {
		const char *name = metric_state_name(state);

		if (!strncmp(text + 1, name, strlen(name)) && text[1 + strlen(name)] == '>') {
			row->state = state;
			length = strlen(name) + 2;
		}
	}
	if (perf_number_undefined_length(text)) {
		length = perf_number_undefined_length(text);
		row->state = METRIC_NOT_COUNTED;
		row->is_undefined = true;
	}
	TEXT_SET(row->count_text, "%.*s", (int)length, text);
	return length;
}

bool perf_row_take_scope(struct perf_row *row, const char *word, bool *counts_cpus)
{
	const char *dash = strrchr(word, '-');
	bool cpu = !strncmp(word, "CPU", 3) && isdigit((unsigned char)word[3]);
	bool thread = dash && dash > word && dash[1] && !dash[1 + strspn(dash + 1, DIGITS)];

	/* A socket, die, cache, core or node: S0-D0-C1, N0. */
	*counts_cpus = (*word == 'S' || *word == 'N') && isdigit((unsigned char)word[1]) && !thread;
	if (!cpu && !thread && !*counts_cpus)
		return false;
	TEXT_SET(row->scope, "%s", word);
	row->of_thread = thread;
	return true;
}

void perf_row_take_pmu(struct perf_row *row, const char *name)
{
	const char *open = strpbrk(name, "[(");

	if (open)
		TEXT_SET(row->pmu, "%.*s", (int)strcspn(open + 1, "])"), open + 1);
	else if (!strncmp(name, "cpu_", 4) && strchr(name, '/'))
		TEXT_SET(row->pmu, "%.*s", (int)strcspn(name, "/"), name);
}

size_t perf_event_suffix_length(const char *text)
{
	size_t length;

	if (strncmp(text, " [", 2) || !isalpha((unsigned char)text[2]))
		return 0;
	length = 2 + strcspn(text + 2, " ]");
	return text[length] == ']' ? length + 1 : 0;
}

bool perf_event_is_possible(const char *word)
{
	const char *space = strchrnul(word, ' ');

	if (isdigit((unsigned char)*word))
		return strchr(word, ':') && isalpha((unsigned char)word[strspn(word, DIGITS)]);
	return (isalpha((unsigned char)*word) || *word == '_') &&
	       !space[perf_event_suffix_length(space)];
}

bool perf_event_is_generic(const char *word)
{
	static const char *const endings[] = {
		"cycles",  "instructions", "branches",	 "-clock",	"faults",
		"-misses", "switches",	   "migrations", "-references", "-loads",
		"-stores", "-prefetches",  "-frontend",	 "-backend",	"_time",
	};
	size_t length = strcspn(word, ": ");

	if (!perf_event_is_possible(word))
		return false;
	for (size_t i = 0; i < ARRAY_SIZE(endings); i++)
		if (length >= strlen(endings[i]) &&
		    !strncmp(word + length - strlen(endings[i]), endings[i], strlen(endings[i])))
			return true;
	return false;
}

bool perf_event_is_likely(const char *word)
{
	const char *slash = strchr(word, '/'), *colon = strchr(word, ':');

	/* pmu/event/, a tracepoint or a modifier, and a vendor's name such as mem_load.l3_miss */
	return perf_event_is_generic(word) ||
	       (perf_event_is_possible(word) &&
		((slash && strchr(slash + 1, '/')) || (colon && colon[1]) ||
		 (strchr(word, '_') && strchr(word, '.'))));
}

/* A figure, after a scope at most, and then within a few words an event. */
bool perf_row_resembles(const char *line)
{
	static const char gaps[] = " \t,;|";
	char word[METRIC_NAME_BYTES];
	struct perf_row row;
	bool counts_cpus;

	if (strstr(line, "\"metric-value\"") || strstr(line, "<not ") || strstr(line, PERF_ELAPSED))
		return true;
	TEXT_SET(word, "%.*s", (int)strcspn(line, gaps), line);
	if (!perf_row_take_scope(&row, word, &counts_cpus) &&
	    (!isdigit((unsigned char)word[*word == '-']) || strpbrk(word + 1, ":/-")))
		return false;
	for (unsigned int i = 0; *line && i < RESEMBLING_WORDS;) {
		size_t length = strcspn(line, gaps);

		if (perf_event_is_likely(TEXT_SET(word, "%.*s", (int)length, line)))
			return true;
		i += !isdigit((unsigned char)*line);
		line += length + strspn(line + length, gaps);
	}
	return false;
}
