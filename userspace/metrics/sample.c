// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <zlib.h>

#include "base/alloc.h"
#include "metrics/sample.h"

#define UNREAD_TEXT_BYTES 64

const char *metric_state_name(enum metric_state state)
{
	static const char *const names[] = { "counted", "not supported", "not counted", "absent" };

	return names[state];
}

struct metric metric_of(const char *name, const char *unit, double value)
{
	struct metric metric = {
		.value = isfinite(value) ? value : NAN,
		.running = 1,
		.state = isfinite(value) ? METRIC_COUNTED : METRIC_ABSENT,
	};

	TEXT_SET(metric.name, "%s", name);
	TEXT_SET(metric.unit, "%s", unit);
	return metric;
}

static uint32_t hash_of(const char *name)
{
	return (uint32_t)crc32_z(0, (const unsigned char *)name, strlen(name));
}

int sample_add(struct sample *sample, const struct metric *metric, struct error *error)
{
	struct metric added = *metric;

	if (sample->count == SAMPLE_MAX_METRICS)
		return error_set(error, "a run has over %d counters; measure fewer",
				 SAMPLE_MAX_METRICS);
	if (sample->count == sample->room) {
		sample->room += sample->room / 4 + 4;
		sample->metric =
			must_have(reallocarray(sample->metric, sample->room, sizeof(added)));
	}
	added.hash = hash_of(added.name);
	added.occurrence = 0;
	for (size_t i = sample->count; i-- && !added.occurrence;)
		if (sample->metric[i].hash == added.hash &&
		    !strcmp(sample->metric[i].name, added.name))
			added.occurrence = sample->metric[i].occurrence + 1;
	sample->metric[sample->count++] = added;
	return 0;
}

struct metric *sample_find(const struct sample *sample, const char *name, unsigned int occurrence,
			   size_t hint)
{
	uint32_t hash = hash_of(name);

	for (size_t tried = 0, i = hint; tried < sample->count; tried++, i++) {
		if (i >= sample->count)
			i = 0;
		if (sample->metric[i].hash == hash && sample->metric[i].occurrence == occurrence &&
		    !strcmp(sample->metric[i].name, name))
			return &sample->metric[i];
	}
	return NULL;
}

void sample_release(struct sample *sample)
{
	free(sample->metric);
	*sample = (struct sample){};
}

void unread_add(struct unread *unread, const char *file, uint64_t number, const char *text,
		uint64_t count)
{
	char entry[sizeof(unread->first)], brief[UNREAD_TEXT_BYTES] = "";

	/* Without perf's padding. */
	for (; *text && strlen(brief) + 1 < sizeof(brief); text++)
		if (*text != ' ' || !strchr(" ", text[1]))
			TEXT_ADD(brief, "%c", *text);
	TEXT_SET(entry, "%s%s:%" PRIu64 " \"%s\"", unread->count ? ", " : "", file, number, brief);
	if (!unread->count || strlen(unread->first) + strlen(entry) < sizeof(unread->first))
		TEXT_ADD(unread->first, "%s", entry);
	unread->count += count;
}

int sample_set_take(struct sample_set *set, struct sample *sample, struct error *error)
{
	if (set->count == SAMPLE_SET_MAX_RUNS ||
	    set->metrics + sample->count > SAMPLE_SET_MAX_METRICS) {
		sample_release(sample);
		return error_set(error,
				 "there are over %d runs, or over %d counters in all; give fewer",
				 SAMPLE_SET_MAX_RUNS, SAMPLE_SET_MAX_METRICS);
	}
	set->metrics += sample->count;
	set->sample[set->count++] = *sample;
	*sample = (struct sample){};
	return 0;
}

void sample_set_free(struct sample_set *set)
{
	for (size_t i = 0; set && i < set->count; i++)
		sample_release(&set->sample[i]);
	free(set);
}
