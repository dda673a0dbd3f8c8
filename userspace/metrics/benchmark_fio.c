// SPDX-License-Identifier: GPL-2.0-or-later
/* fio 3. What fio reads, the device writes. A group's jobs run together, groups in turn. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/quantity.h"
#include "metrics/benchmark_format.h"

#define MAX_GROUPS 256

struct json_state {
	size_t whole; /* the figures before those of a run that had not ended */
};

struct text_state {
	unsigned int group;
	bool closing; /* the lines of "Run status" have begun */
	uint64_t block_bytes[MAX_GROUPS]; /* UINT64_MAX if its jobs differ */
};

/* "4k", "4096B" or "128KiB", all in powers of 2; or 0 for a range or a list. */
static uint64_t block_size(const char *text)
{
	char *unit;
	double size = strtod(text, &unit);
	const char *prefixes = "kmg",
		   *prefix = *unit ? strchr(prefixes, tolower((unsigned char)*unit)) : NULL;

	if (unit[strspn(unit, "kKmMgGiIbB")] || !(size >= 1 && size < 1e9))
		return 0;
	return (uint64_t)ldexp(size, prefix ? 10 * (int)(prefix - prefixes + 1) : 0);
}

static void take_job(struct reported *reported, struct json_object *job, struct json_object *global)
{
	static const char *const keys[] = {
		[DIRECTION_READ] = "write", [DIRECTION_WRITE] = "read"
	};
	const char *own = member_text(json_object_object_get(job, "job options"), "bs");
	double group = member_number(job, "groupid");

	if (member_number(job, "error") > 0)
		reported_fault(
			reported,
			"fio's job ended with error %.0f, so its rate is not that of a whole run",
			member_number(job, "error"));
	if (!(group >= 0 && group < UINT32_MAX)) {
		reported_fault(reported, "a job of fio has no groupid");
		return;
	}
	for (enum dma_direction way = DIRECTION_READ; way <= DIRECTION_WRITE; way++) {
		struct json_object *side = json_object_object_get(job, keys[way]);
		double rate = member_number(side, "bw_bytes");

		reported_add(reported,
			     (struct reported_rate){
				     .bytes_per_s = isnan(rate) ? 1024 * member_number(side, "bw") :
								  rate,
				     .direction = way,
				     .transfer_bytes =
					     block_size(*own ? own : member_text(global, "bs")),
				     .test = (unsigned int)group,
			     });
	}
}

/* With --status-interval, each document replaces the one before until no time is left. */
static void take_json(struct reported *reported, void *data, struct json_object *document)
{
	struct json_object *jobs = json_object_object_get(document, "jobs");
	struct json_state *state = data;
	bool ended = true;

	if (!*member_text(document, "fio version"))
		return;
	reported->recognised = true;
	reported->count = state->whole;
	reported->run++;
	for (size_t i = 0; i < array_length(jobs); i++) {
		struct json_object *job = json_object_array_get_idx(jobs, i);

		take_job(reported, job, json_object_object_get(document, "global options"));
		ended &= !(member_number(job, "eta") > 0);
	}
	if (ended)
		state->whole = reported->count;
}

/* "job: (g=0): rw=read, bs=(R) 128KiB-128KiB, (W) ..." */
static void take_job_line(struct reported *reported, struct text_state *state, const char *text)
{
	char least[16], most[16];
	unsigned int group;
	uint64_t size;

	if (sscanf(text, "(g=%3u): rw=%*[a-z], bs=(R) %15[^-]-%15[^,]", &group, least, most) != 3)
		return;
	reported->recognised = true;
	if (state->closing)
		memset(state->block_bytes, 0, sizeof(state->block_bytes));
	state->closing = false;
	size = strcmp(least, most) ? UINT64_MAX : block_size(least);
	if (group >= MAX_GROUPS)
		return;
	if (state->block_bytes[group] && state->block_bytes[group] != size)
		size = UINT64_MAX;
	state->block_bytes[group] = size;
}

/* "READ: bw=12.0MiB/s (12.6MB/s), ...". The figure with the larger digits is the less rounded. */
static void take_total(struct reported *reported, const struct text_state *state, const char *text)
{
	uint64_t rate = 0, size = state->group < MAX_GROUPS ? state->block_bytes[state->group] : 0;
	char way[6], binary[24], decimal[24], end;
	struct error error;

	if (sscanf(text, "%5[A-Z]: bw=%23s (%23[^)]%c", way, binary, decimal, &end) != 4 ||
	    (strcmp(way, "READ") && strcmp(way, "WRITE")))
		return;
	if (quantity_parse_rate(strtod(binary, NULL) > strtod(decimal, NULL) ? binary : decimal,
				&rate, &error))
		reported_fault(reported, "%s", error.text);
	/* Totals that were cut out of their reports are each a run. */
	reported->run += !state->closing &&
			 (*way == 'R' || !reported->count ||
			  reported->rate[reported->count - 1].direction == DIRECTION_READ);
	reported_add(reported, (struct reported_rate){
				       .bytes_per_s = (double)rate,
				       .direction = *way == 'R' ? DIRECTION_WRITE : DIRECTION_READ,
				       .transfer_bytes = size == UINT64_MAX ? 0 : size,
				       .test = state->group,
			       });
}

static void take_line(struct reported *reported, void *data, const char *text)
{
	const char *job = strstr(text, "(g="), *status = strstr(text, "): err=");
	struct text_state *state = data;
	unsigned int group;
	int code;

	if (job) {
		take_job_line(reported, state, job);
	} else if (status && sscanf(status, "): err=%4d", &code) == 1 && code) {
		reported_fault(
			reported,
			"fio's job ended with error %d, so its rate is not that of a whole run",
			code);
	} else if (sscanf(text, "Run status group %6u", &group) == 1) {
		reported->run += !state->closing || group <= state->group;
		state->group = group;
		state->closing = true;
	} else {
		take_total(reported, state, text);
	}
}

_Static_assert(sizeof(struct text_state) <= BENCHMARK_STATE_BYTES, "the state fits");

const struct benchmark_format benchmark_fio_json = { "fio", .take_json = take_json };
const struct benchmark_format benchmark_fio_text = { "fio", .take_line = take_line };
