// SPDX-License-Identifier: GPL-2.0-or-later
/* iperf3. What this end sends, its device reads. Each end's own figure is what crossed its link. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "metrics/benchmark_format.h"

enum role {
	SENDER,
	RECEIVER,
	ROLE_COUNT,
};

/* The closing lines of the streams that go one way. */
struct closing {
	double rate[ROLE_COUNT];
	unsigned int streams[ROLE_COUNT];
	bool summed[ROLE_COUNT];
	char first[ROLE_COUNT][8]; /* the id of the first stream */
};

struct state {
	enum dma_direction direction; /* unknown without the opening lines, and on a server */
	bool is_server;
	bool quoting_server;
	bool has_sums; /* of intervals, so there are several streams */
	struct closing closing[DIRECTION_BOTH]; /* by the tag of --bidir, if there is one */
};

static void add_sum(struct reported *reported, struct json_object *end, const char *suffix,
		    bool sends)
{
	char key[40];
	struct json_object *sum =
		json_object_object_get(end, TEXT_SET(key, "sum_%s%s", sends ? "sent" : "received",
						     suffix));

	/* Older versions have just one sum for UDP. */
	if (!sum)
		sum = json_object_object_get(end, TEXT_SET(key, "sum%s", suffix));
	if (sum)
		reported_add(reported,
			     (struct reported_rate){ member_number(sum, "bits_per_second") / 8,
						     .direction = sends ? DIRECTION_READ :
									  DIRECTION_WRITE });
}

static void take_json(struct reported *reported, void *state, struct json_object *document)
{
	struct json_object *start = json_object_object_get(document, "start");
	struct json_object *end = json_object_object_get(document, "end");
	bool is_server = json_object_object_get(start, "accepted_connection");
	bool reverse = member_number(json_object_object_get(start, "test_start"), "reverse") > 0;

	(void)state;
	if (!start || !json_object_object_get(document, "intervals"))
		return;
	reported->recognised = true;
	reported->run++;
	if (*member_text(document, "error"))
		reported_fault(reported, "iperf3 failed: %.200s", member_text(document, "error"));
	add_sum(reported, end, "", reverse == is_server);
	add_sum(reported, end, "_bidir_reverse", reverse != is_server);
}

static void add_closing(struct reported *reported, const struct state *state,
			enum dma_direction tag)
{
	const struct closing *closing = &state->closing[tag];
	enum dma_direction direction = tag ?: state->direction;
	enum role role = direction == DIRECTION_READ ? SENDER : RECEIVER;

	if (!closing->streams[SENDER] && !closing->streams[RECEIVER])
		return;
	/* A server knows only its own figure. */
	if (!closing->rate[role])
		role = role == SENDER ? RECEIVER : SENDER;
	if (!direction && state->is_server)
		direction = role == SENDER ? DIRECTION_READ : DIRECTION_WRITE;
	if ((closing->streams[role] > 1 || state->has_sums) && !closing->summed[role])
		reported_fault(
			reported,
			"iperf3's streams lack their closing [SUM] line; it may be cut short");
	reported_add(reported,
		     (struct reported_rate){ closing->rate[role], .direction = direction });
}

static void finish(struct reported *reported, void *data)
{
	struct state *state = data;

	reported->run++;
	for (enum dma_direction tag = DIRECTION_UNKNOWN; tag < DIRECTION_BOTH; tag++)
		add_closing(reported, state, tag);
	memset(state->closing, 0, sizeof(state->closing));
}

/* Bits count in thousands, and Bytes in powers of 2. */
static double rate_of(double number, const char *unit)
{
	const char *prefixes = "KMGT", *prefix = strchr(prefixes, *unit);
	double power = prefix ? (double)(prefix - prefixes + 1) : 0;

	if (!strcmp(unit + !!prefix, "bits/sec"))
		return number * pow(1000, power) / 8;
	return strcmp(unit + !!prefix, "Bytes/sec") ? NAN : number * pow(1024, power);
}

/* "[SUM][TX-C]   0.00-2.01   sec  1.63 GBytes  6.95 Gbits/sec   14    sender" */
static void take_closing(struct reported *reported, struct state *state, const char *text,
			 enum role role)
{
	const char *figures = strstr(text, " sec ");
	enum dma_direction tag = DIRECTION_UNKNOWN;
	struct closing *closing;
	char id[8], unit[16];
	double number;

	if (!figures || sscanf(text, "[ %7[^]]", id) != 1 ||
	    sscanf(figures, " sec %*s %*s %lf %15s", &number, unit) != 2)
		return;
	if (strstr(text, "][TX") || strstr(text, "][RX"))
		tag = strstr(text, "][TX") ? DIRECTION_READ : DIRECTION_WRITE;
	closing = &state->closing[tag];
	if (closing->summed[role] || !strcmp(closing->first[role], id))
		finish(reported, state);
	if (!closing->streams[role]++)
		TEXT_SET(closing->first[role], "%s", id);
	closing->summed[role] = !strcmp(id, "SUM");
	closing->rate[role] = rate_of(number, unit);
}

static bool starts(const char *text, const char *start)
{
	return !strncmp(text, start, strlen(start));
}

static void take_line(struct reported *reported, void *data, const char *text)
{
	const char *last = strrchr(text, ' ') ?: "";
	struct state *state = data;

	if (starts(text, "Server output:") || starts(text, "iperf Done"))
		state->quoting_server = *text == 'S';
	if (state->quoting_server)
		return;
	if (starts(text, "Connecting to host") || starts(text, "Accepted connection from")) {
		finish(reported, state);
		reported->recognised = true;
		state->is_server = *text == 'A';
		state->has_sums = false;
		state->direction = state->is_server ? DIRECTION_UNKNOWN : DIRECTION_READ;
	} else if (starts(text, "Reverse mode")) {
		state->direction = DIRECTION_WRITE;
	} else if (starts(text, "iperf3: error") ||
		   (starts(text, "iperf3: interrupt") && !state->is_server)) {
		reported->recognised = true;
		reported_fault(reported, "the run did not end well: %.200s", text);
	} else if (!strcmp(last, " sender") || !strcmp(last, " receiver")) {
		take_closing(reported, state, text, last[1] == 's' ? SENDER : RECEIVER);
	} else if (starts(text, "[SUM]")) {
		state->has_sums = true;
	}
}

_Static_assert(sizeof(struct state) <= BENCHMARK_STATE_BYTES, "the state fits");

const struct benchmark_format benchmark_iperf3_json = { "iperf3", .take_json = take_json };
const struct benchmark_format benchmark_iperf3_text = { "iperf3", .take_line = take_line,
							.finish = finish };
