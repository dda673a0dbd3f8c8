// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "measure/span.h"
#include "metrics/cpu_metrics.h"

/* Where events have two names, the first pair that is present counts. */
static const struct cpu_ratio ratios[] = {
	{ "IPC", "instructions", "cycles", "" },
	{ "IPC", "instructions", "cpu-cycles", "" },
	{ "branch-miss-rate", "branch-misses", "branches", "%" },
	{ "branch-miss-rate", "branch-misses", "branch-instructions", "%" },
	{ "cache-miss-rate", "cache-misses", "cache-references", "%" },
	{ "L1-dcache-load-miss-rate", "L1-dcache-load-misses", "L1-dcache-loads", "%" },
	{ "L1-icache-load-miss-rate", "L1-icache-load-misses", "L1-icache-loads", "%" },
	{ "LLC-load-miss-rate", "LLC-load-misses", "LLC-loads", "%" },
	{ "LLC-store-miss-rate", "LLC-store-misses", "LLC-stores", "%" },
	{ "dTLB-load-miss-rate", "dTLB-load-misses", "dTLB-loads", "%" },
	{ "iTLB-load-miss-rate", "iTLB-load-misses", "iTLB-loads", "%" },
};

const struct cpu_ratio *cpu_ratio_find(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(ratios); i++)
		if (!strcmp(ratios[i].name, name))
			return &ratios[i];
	return NULL;
}

/* Writes @name with @other in place of @event, or returns NULL if it names another event. */
static const char *rename_event(const char *name, const char *event, const char *other, char *out)
{
	const char *at = strstr(name, event);

	if (!at || (at > name && !strchr(":/", at[-1])) || !strchr(":/ ", at[strlen(event)]))
		return NULL;
	return text_set(out, METRIC_NAME_BYTES, "%.*s%s%s", (int)(at - name), name, other,
			at + strlen(event));
}

static int derive(struct sample *sample, size_t index, const struct cpu_ratio *kind,
		  struct error *error)
{
	const struct metric *part = &sample->metric[index], *whole;
	char name[METRIC_NAME_BYTES];
	struct metric derived;

	if (!rename_event(part->name, kind->part, kind->whole, name))
		return 0;
	whole = sample_find(sample, name, 0, index);
	/* With a name twice, there is no telling which two belong together. */
	if (!whole || sample_find(sample, name, 1, 0) || sample_find(sample, part->name, 1, 0))
		return 0;
	rename_event(part->name, kind->part, kind->name, name);
	if (sample_find(sample, name, 0, 0))
		return 0;
	derived = metric_of(name, kind->unit,
			    ratio(part->value, whole->value) * (*kind->unit ? 100 : 1));
	derived.derived = true;
	derived.running = fmin(part->running, whole->running);
	if (part->state || whole->state)
		derived.state = part->state ?: whole->state;
	return sample_add(sample, &derived, error);
}

int cpu_metrics_derive(struct sample *sample, struct error *error)
{
	size_t events = sample->count;

	for (size_t kind = 0; kind < ARRAY_SIZE(ratios); kind++)
		for (size_t i = 0; i < events; i++)
			if (derive(sample, i, &ratios[kind], error))
				return -1;
	return 0;
}
