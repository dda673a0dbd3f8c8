// SPDX-License-Identifier: GPL-2.0-or-later
/* ib_write_bw and its kin. The end that sends the data reads it from its host. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "metrics/benchmark_format.h"

struct state {
	bool is_server; /* of the next test */
	enum dma_direction direction;
	double scale; /* of the table's unit; 0 outside a table */
	unsigned int rows;
};

static void take_title(struct state *state, const char *text)
{
	bool sends = !strstr(text, "Read") != state->is_server;

	state->direction = sends ? DIRECTION_READ : DIRECTION_WRITE;
	if (strstr(text, "Bidirectional"))
		state->direction = DIRECTION_BOTH;
	state->is_server = false;
}

/* It wrote MB for MiB until 2024. */
static double scale_of(const char *unit)
{
	if (!strcmp(unit, "Gb/sec"))
		return 1e9 / 8;
	return strcmp(unit, "MB/sec") && strcmp(unit, "MiB/sec") ? NAN : 0x1p20;
}

static void take_line(struct reported *reported, void *data, const char *text)
{
	const char *heading = strstr(text, "BW average[");
	struct state *state = data;
	double average, messages;
	unsigned int size;
	char unit[16];

	if (strstr(text, "Waiting for client to connect")) {
		state->is_server = true;
	} else if (strstr(text, " BW Test")) {
		reported->recognised = true;
		take_title(state, text);
	} else if (strstr(text, "t_avg[usec]")) {
		reported->recognised = true;
		reported_fault(
			reported,
			"this is a latency test, which holds no rate; run one such as ib_write_bw");
	} else if (heading && sscanf(heading, "BW average[%15[^]]", unit) == 1) {
		reported->recognised = true;
		reported->run++;
		state->scale = scale_of(unit);
	} else if (state->scale &&
		   sscanf(text, "%10u %*u %*f %lf %lf", &size, &average, &messages) == 3) {
		/* --run_infinitely repeats one size. */
		reported->run += reported->count &&
				 reported->rate[reported->count - 1].transfer_bytes == size;
		reported_add(reported,
			     (struct reported_rate){ average * state->scale, state->direction, size,
						     .test = state->rows++ });
	} else if (state->scale && *text >= '0' && *text <= '9') {
		reported_fault(reported, "the row \"%.60s\" of perftest's table is not whole",
			       text);
	} else if (*text == '-') {
		state->scale = 0;
	}
}

_Static_assert(sizeof(struct state) <= BENCHMARK_STATE_BYTES, "the state fits");

const struct benchmark_format benchmark_perftest = { "perftest", .take_line = take_line };
