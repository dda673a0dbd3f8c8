// SPDX-License-Identifier: GPL-2.0-or-later
#include "watch/device_status.h"

static void add_to_total(struct span *total, const struct span *interval)
{
	/* A device may return as another build, with more taps. */
	for (size_t id = 0; id < ARRAY_SIZE(total->value); id++)
		total->value[id] = or_zero(total->value[id]);
	span_add(total, interval);
}

void device_status_add(struct device_status *status, const struct perf_evidence_snapshot *snapshot)
{
	struct span interval;

	/* The epochs of two bindings are unrelated, so nothing is subtracted across an absence. */
	if (status->up)
		status->reading =
			reading_between(&status->previous, snapshot, &status->info, &status->path);
	else
		status->reading.status = READING_RESET;

	if (status->reading.status != READING_RESET)
		span_between(&status->previous, snapshot, &interval);
	if (status->reading.status == READING_OK)
		add_to_total(&status->total, &interval);
	/* Failed completions void their interval, and are the very thing to count. */
	if (status->reading.status == READING_INVALID)
		SPAN(&status->total, COMPLETIONS_FAILED) += SPAN(&interval, COMPLETIONS_FAILED);
	status->resets += status->has_previous && status->reading.status == READING_RESET;
	status->invalid_intervals += status->reading.status == READING_INVALID;
	status->previous = *snapshot;
	status->has_previous = true;
	status->up = true;
}
