// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "metrics/perf_metric.h"
#include "metrics/perf_number.h"

size_t perf_metric_read_value(const char *text, double *value)
{
	size_t minus = *text == '-', length = perf_number_undefined_length(text);
	struct perf_number number;

	*value = NAN;
	if (length)
		return length;
	length = perf_number_read(text + minus, &number);
	/* perf never groups these digits. */
	perf_number_as_decimal(&number);
	*value = minus ? -number.value : number.value;
	return length ? minus + length : 0;
}

static bool is_identifier(const char *word)
{
	for (const char *c = word; *c; c++)
		if (!isalnum((unsigned char)*c) && !strchr("_.-", *c))
			return false;
	return isalpha((unsigned char)*word);
}

static char *trim(char *text)
{
	for (size_t length = strlen(text); length && strchr(" \t", text[length - 1]);)
		text[--length] = '\0';
	return text + strspn(text, " \t");
}

void perf_metric_set_label(struct perf_metric *metric, const char *label)
{
	char copy[METRIC_NAME_BYTES], *text = trim(TEXT_SET(copy, "%s", label));
	char *space = strrchr(text, ' ');
	const char *unit = "", *name = text;

	/* A paste may have lost one of the two spaces. */
	if (space && (space[-1] == ' ' || strchr(space, '_'))) {
		*space = '\0';
		unit = trim(text);
		name = space + 1;
	} else if (*text == '%') {
		unit = "%";
		name = trim(text + 1);
	}
	TEXT_SET(metric->unit, "%s", unit);
	TEXT_SET(metric->name, "%s", name);
}

static bool is_builtin(const char *label)
{
	static const char *const starts[] = { "GHz",	       "CPUs", "insn",	 "insns",
					      "stalled",       "of",   "cycles", "frontend cycles",
					      "backend cycles" };

	/* Newer versions use the same words as units, before a name. */
	if (strchr(label, '_') || (*label != '%' && strstr(label, "  ")))
		return false;
	label += strspn(label, "% \t");
	for (size_t i = 0; i < ARRAY_SIZE(starts); i++)
		if (!strncmp(label, starts[i], strlen(starts[i])) &&
		    strchr(" \t", label[strlen(starts[i])]))
			return true;
	return false;
}

void perf_metric_set_comment(struct perf_metric *metric, const char *label)
{
	char copy[METRIC_NAME_BYTES];

	label = trim(TEXT_SET(copy, "%s", label));
	perf_metric_set_label(metric, label);
	/* Older versions name the top-down shares in words: "% bad speculation". */
	if (is_builtin(label) || (!is_identifier(metric->name) && strcmp(metric->unit, "%")))
		*metric->name = '\0';
}
