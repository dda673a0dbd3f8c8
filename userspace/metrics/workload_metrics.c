// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>

#include "base/quantity.h"
#include "metrics/device_metrics.h"
#include "metrics/workload_metrics.h"

bool workload_is_known_tool(const struct benchmark *benchmark)
{
	return benchmark->tool && strcmp(benchmark->tool, "column");
}

void workload_note_setup(const struct benchmark *benchmark, struct setup *setup)
{
	static const char *const ways[] = {
		[DIRECTION_UNKNOWN] = "",
		[DIRECTION_READ] = " (the device reads)",
		[DIRECTION_WRITE] = " (the device writes)",
		[DIRECTION_BOTH] = " (both directions)",
	};
	char size[64] = "";

	if (benchmark->transfer_bytes)
		TEXT_SET(size, " at %s", format_size((double)benchmark->transfer_bytes).text);
	setup_note(setup, SETUP_BENCHMARK, "%s%s%s", benchmark->tool, size,
		   ways[benchmark->direction]);
}

int workload_metrics_add(const struct benchmark *benchmark, size_t first, struct sample_set *set,
			 struct error *error)
{
	for (size_t i = 0; i < benchmark->count; i++) {
		const struct metric rate = metric_of(WORKLOAD_RATE, RATE_UNIT, benchmark->rate[i]);
		struct sample empty = {};

		if ((first + i == set->count && sample_set_take(set, &empty, error)) ||
		    sample_add(&set->sample[first + i], &rate, error))
			return -1;
		set->metrics++;
	}
	workload_note_setup(benchmark, &set->setup);
	if (benchmark->is_fastest)
		notes_add(
			&set->warnings,
			"A run of %s holds several tests, and the fastest is taken; --transfer picks one by its size.",
			benchmark->tool);
	return 0;
}
