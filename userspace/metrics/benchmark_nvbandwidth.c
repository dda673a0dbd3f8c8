// SPDX-License-Identifier: GPL-2.0-or-later
/* nvbandwidth, as text or JSON: the copies between host and device, with a column for each GPU. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "metrics/benchmark_format.h"

#define MAX_GPUS 64

/* A bidirectional test gives the rate of one direction, while the other is loaded too. */
static const struct test {
	const char *name;
	enum dma_direction direction;
	bool is_half;
} tests[] = {
	{ "host_to_device_memcpy_ce", DIRECTION_READ, false },
	{ "host_to_device_memcpy_sm", DIRECTION_READ, false },
	{ "device_to_host_memcpy_ce", DIRECTION_WRITE, false },
	{ "device_to_host_memcpy_sm", DIRECTION_WRITE, false },
	{ "host_to_device_bidirectional_memcpy_ce", DIRECTION_READ, true },
	{ "device_to_host_bidirectional_memcpy_ce", DIRECTION_WRITE, true },
};

struct state {
	bool listed[MAX_GPUS];
	struct address gpu[MAX_GPUS];
	uint32_t seen; /* the tests of this run */
	double half[MAX_GPUS];
	/* In text: */
	bool in_matrix;
	size_t columns;
	double cell[MAX_GPUS];
};

/* "0: Some GPU (00000000:03:00)" */
static void take_gpu(struct state *state, const char *text)
{
	unsigned int index, domain, bus, slot;

	if (sscanf(text, "%2u:", &index) != 1 || index >= MAX_GPUS)
		return;
	for (const char *at = text; (at = strchr(at, '(')); at++)
		if (sscanf(at, "(%8x:%2x:%2x)", &domain, &bus, &slot) == 3) {
			state->gpu[index] = (struct address){ domain, bus, slot << 3 };
			state->listed[index] = true;
		}
}

static const struct test *test_named(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(tests); i++)
		if (!strcmp(name, tests[i].name))
			return &tests[i];
	return NULL;
}

/* Takes the first @state->columns cells as the result of @test. */
static void take_row(struct reported *reported, struct state *state, const struct test *test)
{
	unsigned int number = test - tests;

	if (state->seen & BIT(number)) {
		reported->run++;
		state->seen = 0;
		memset(state->half, 0, sizeof(state->half));
	}
	state->seen |= BIT(number);
	for (size_t i = 0; i < state->columns; i++) {
		struct reported_rate rate = { 1e9 * state->cell[i], test->direction,
					      .test = number };

		rate.scope = state->columns > 1 ? SCOPE_UNNAMED : SCOPE_ANY;
		if (state->listed[i]) {
			rate.scope = SCOPE_DEVICE;
			rate.place = state->gpu[i];
		}
		if (test->is_half && !state->half[i]) {
			state->half[i] = rate.bytes_per_s;
			continue;
		}
		if (test->is_half) {
			rate.bytes_per_s += state->half[i];
			rate.direction = DIRECTION_BOTH;
		}
		reported_add(reported, rate);
	}
}

static double cell_value(const char *text)
{
	char *end;
	double value = strtod(text, &end);

	return end > text && (!*end || *end == ' ') ? value : NAN;
}

static void take_testcase(struct reported *reported, struct state *state,
			  struct json_object *testcase)
{
	struct json_object *matrix = json_object_object_get(testcase, "bandwidth_matrix"), *row;
	const struct test *test = test_named(member_text(testcase, "name"));

	if (!test || strcmp(member_text(testcase, "status"), "Passed") || !array_length(matrix))
		return;
	row = json_object_array_get_idx(matrix, 0);
	for (state->columns = 0; state->columns < array_length(row) && state->columns < MAX_GPUS;
	     state->columns++)
		state->cell[state->columns] = cell_value(
			json_object_get_string(json_object_array_get_idx(row, state->columns)) ?:
												 "");
	take_row(reported, state, test);
}

static void take_json(struct reported *reported, void *state, struct json_object *document)
{
	struct json_object *all = json_object_object_get(document, "nvbandwidth");
	struct json_object *gpus = json_object_object_get(all, "GPU Device list");
	struct json_object *testcases = json_object_object_get(all, "testcases");

	reported->recognised |= !!all;
	for (size_t i = 0; i < array_length(gpus); i++)
		take_gpu(state, json_object_get_string(json_object_array_get_idx(gpus, i)) ?: "");
	for (size_t i = 0; i < array_length(testcases); i++)
		take_testcase(reported, state, json_object_array_get_idx(testcases, i));
}

/* The row of figures comes after that of the columns' numbers, and before the sum. */
static void take_line(struct reported *reported, void *data, const char *text)
{
	struct state *state = data;
	char name[64];

	if (!strncmp(text, "Device ", strlen("Device "))) {
		take_gpu(state, text + strlen("Device "));
	} else if (strstr(text, "(column) bandwidth (GB/s)")) {
		reported->recognised = true;
		state->in_matrix = true;
		state->columns = 0;
	} else if (state->in_matrix && sscanf(text, "SUM %63s", name) == 1) {
		if (test_named(name))
			take_row(reported, state, test_named(name));
		state->in_matrix = false;
	} else if (state->in_matrix) {
		state->columns = 0;
		while ((text = strchr(text, ' ')) && state->columns < MAX_GPUS) {
			text += strspn(text, " ");
			state->cell[state->columns++] = cell_value(text);
		}
	}
}

static void finish(struct reported *reported, void *state)
{
	(void)state;
	if (!reported->count)
		reported_fault(
			reported,
			"nvbandwidth shows no whole test of copies between host and device; run host_to_device_memcpy_ce");
}

_Static_assert(sizeof(struct state) <= BENCHMARK_STATE_BYTES, "the state fits");

const struct benchmark_format benchmark_nvbandwidth = { "nvbandwidth", take_line, take_json,
							finish };
