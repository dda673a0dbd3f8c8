// SPDX-License-Identifier: GPL-2.0-or-later
/* perf iostat: the totals of each root bus, in MiB though headed MB. Inbound is DMA. */
#include <stdio.h>
#include <string.h>

#include "metrics/benchmark_format.h"
#include "metrics/perf_number.h"

struct state {
	bool in_table;
	size_t first; /* the figures from here on are totals, until the time comes */
};

static void take_row(struct reported *reported, const char *text)
{
	unsigned int domain, bus;
	double read, write, outbound;

	if (sscanf(text, "%8x:%2x %lf %lf %lf", &domain, &bus, &read, &write, &outbound) != 5)
		return;
	reported_add(reported,
		     (struct reported_rate){ read * 0x1p20, DIRECTION_READ, .scope = SCOPE_ROOT_BUS,
					     .place = { domain, bus, 0 } });
	reported_add(reported, (struct reported_rate){ write * 0x1p20, DIRECTION_WRITE,
						       .scope = SCOPE_ROOT_BUS,
						       .place = { domain, bus, 0 } });
}

static void finish(struct reported *reported, void *data)
{
	const struct state *state = data;

	if (state->in_table)
		reported_fault(
			reported,
			"perf iostat's totals lack their line of \"seconds time elapsed\"; keep that, and leave out -I");
}

static void take_line(struct reported *reported, void *data, const char *text)
{
	struct state *state = data;
	struct perf_number seconds;

	if (strstr(text, "Inbound Read(MB)")) {
		finish(reported, state);
		reported->recognised = true;
		reported->run++;
		*state = (struct state){ true, reported->count };
	} else if (state->in_table && strstr(text, "seconds time elapsed") &&
		   perf_number_read(text, &seconds)) {
		perf_number_as_decimal(&seconds);
		if (!(seconds.value > 0.000001))
			reported_fault(reported, "perf iostat's elapsed time cannot be read");
		for (size_t i = state->first; i < reported->count; i++)
			reported->rate[i].bytes_per_s /= seconds.value;
		state->in_table = false;
	} else if (state->in_table) {
		take_row(reported, text);
	}
}

_Static_assert(sizeof(struct state) <= BENCHMARK_STATE_BYTES, "the state fits");

const struct benchmark_format benchmark_iostat = { "perf iostat", .take_line = take_line,
						   .finish = finish };
