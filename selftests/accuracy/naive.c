// SPDX-License-Identifier: GPL-2.0-or-later
#include <json-c/json.h>
#include <stdlib.h>
#include <string.h>

#include "naive.h"

#define PINNED 0.95

/* The first and last snapshots of the last phase. */
struct run {
	struct json_object *first, *last;
};

static void run_forget(struct run *run)
{
	json_object_put(run->first);
	json_object_put(run->last);
	*run = (struct run){ 0 };
}

static void run_read(struct run *run, FILE *in)
{
	char *line = NULL;
	size_t size = 0;

	while (getline(&line, &size, in) > 0) {
		if (strstr(line, "\"type\":\"phase\""))
			run_forget(run);
		if (!strstr(line, "\"type\":\"snapshot\""))
			continue;
		if (!run->first)
			run->first = json_tokener_parse(line);
		json_object_put(run->last);
		run->last = json_tokener_parse(line);
	}
	free(line);
}

static double counter(struct json_object *snapshot, const char *name)
{
	struct json_object *counters = json_object_object_get(snapshot, "counters");

	return json_object_get_double(json_object_object_get(counters, name));
}

static double rise(const struct run *run, const char *name)
{
	return counter(run->last, name) - counter(run->first, name);
}

static enum cause name_limit(const struct run *run, const struct settings *device)
{
	struct negotiated terms = config_space_at_reset(device);
	enum cause tags = device->tags > terms.tag_space ? CAUSE_TAG_LIMIT : CAUSE_TAG_POOL;
	bool reads = rise(run, "requests_issued") > 0;
	const double stalls[CAUSE_COUNT] = {
		[CAUSE_TAG_POOL] = rise(run, "stall_no_tag"),
		[CAUSE_COMPLETION_BUFFER] = rise(run, "stall_no_buffer"),
		[CAUSE_CREDITS] = rise(run, reads ? "stall_no_credit" : "write_stall_no_credit"),
		[CAUSE_WORK_SUPPLY] = rise(run, reads ? "stall_no_work" : "write_stall_no_work"),
		[CAUSE_HOST_BACKPRESSURE] = rise(run, reads ? "stall_host" : "write_stall_host"),
	};
	enum cause largest = CAUSE_ENGINE;

	if (rise(run, "occupancy_accum") / rise(run, "occupancy_samples") >=
	    PINNED * MIN(device->tags, terms.tag_space))
		return tags;
	for (unsigned int cause = 0; cause < CAUSE_COUNT; cause++)
		if (stalls[cause] > stalls[largest])
			largest = cause;
	return largest == CAUSE_TAG_POOL ? tags : largest;
}

int naive_judge(enum cause *limit, const char *evidence, const struct settings *device,
		struct error *error)
{
	FILE *in = fopen(evidence, "re");
	struct run run = { 0 };

	if (in) {
		run_read(&run, in);
		fclose(in);
	}
	if (!run.first)
		return error_set(error, "cannot read a run from %s", evidence);
	*limit = name_limit(&run, device);
	run_forget(&run);
	return 0;
}
