// SPDX-License-Identifier: GPL-2.0-or-later
/* One rate a line, each with its unit, as typed or as a spreadsheet saves it. */
#include <string.h>

#include "base/quantity.h"
#include "metrics/benchmark_format.h"

#define MAX_TITLE_LINES 4
#define CELL_MARKS "\",; "

struct state {
	unsigned int titles;
};

static void take_line(struct reported *reported, void *data, const char *text)
{
	struct state *state = data;
	struct error error;
	uint64_t rate = 0;
	char cell[128];
	size_t length;

	text += strspn(text, CELL_MARKS);
	length = strcspn(text, "#");
	while (length && strchr(CELL_MARKS, text[length - 1]))
		length--;
	if (!length || *text == '`' || state->titles > MAX_TITLE_LINES)
		return;
	if (!reported->recognised && !strchr("0123456789.+-", *text)) {
		state->titles++;
		return;
	}
	if (quantity_parse_rate(TEXT_SET(cell, "%.*s", (int)length, text), &rate, &error))
		reported_fault(reported, "rate %zu: %s", reported->count + 1, error.text);
	reported->run++;
	reported_add(reported, (struct reported_rate){ .bytes_per_s = (double)rate });
}

_Static_assert(sizeof(struct state) <= BENCHMARK_STATE_BYTES, "the state fits");

const struct benchmark_format benchmark_column = { "column", .take_line = take_line };
