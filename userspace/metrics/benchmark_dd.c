// SPDX-License-Identifier: GPL-2.0-or-later
/* GNU dd, in any language: bytes over seconds, since its own rate has as few as two digits. */
#include <stdlib.h>
#include <string.h>

#include "metrics/benchmark_format.h"

struct state {
	bool after_records; /* the line before was "128+0 records out" */
	size_t confirmed; /* the figures that came after such a line */
};

/* "8589934592 bytes (8,6 GB, 8,0 GiB) copied, 2,64718 s, 3,2 GB/s": the number before " s, ". */
static bool find_seconds(const char *text, char *seconds, size_t size)
{
	const char *end = strstr(text, " s, ") ?: strstr(text, " seconds, ");
	const char *start = end ? memrchr(text, ' ', end - text) : NULL;

	if (!start || !strstr(end, "/s"))
		return false;
	text_set(seconds, size, "%.*s", (int)(end - start - 1), start + 1);
	if (strchr(seconds, ','))
		*strchr(seconds, ',') = '.';
	return true;
}

/* Lines of progress look like the closing one, but count whole seconds and follow no records. */
static void take_line(struct reported *reported, void *data, const char *text)
{
	size_t digits = strspn(text, "0123456789");
	struct state *state = data;
	bool closes = state->after_records;
	char seconds[32];

	state->after_records = digits && text[digits] == '+' &&
			       strspn(text + digits + 1, "0123456789");
	if (state->after_records)
		reported->count = state->confirmed;
	if (!digits || text[digits] != ' ' || !find_seconds(text, seconds, sizeof(seconds)))
		return;
	reported->recognised = true;
	if (!closes && !strchr(seconds, '.'))
		return;
	reported->run++;
	reported_add(reported, (struct reported_rate){ .bytes_per_s = strtod(text, NULL) /
								      strtod(seconds, NULL) });
	if (closes)
		state->confirmed = reported->count;
}

_Static_assert(sizeof(struct state) <= BENCHMARK_STATE_BYTES, "the state fits");

const struct benchmark_format benchmark_dd = { "dd", .take_line = take_line };
