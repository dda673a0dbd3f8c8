// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>
#include <math.h>

#include "measure/thresholds.h"
#include "measure/observation.h"
#include "watch/reading.h"

const char *reading_status_name(enum reading_status status)
{
	static const char *const names[] = { "ok", "reset", "invalid" };

	return names[status];
}

static struct recording *record_interval(const struct perf_evidence_snapshot *from,
					 const struct perf_evidence_snapshot *to,
					 const struct perf_evidence_info *info,
					 const struct path *path)
{
	struct recording *recording = recording_new(NULL);

	recording->facts.simulated = info->flags & PERF_EVIDENCE_FLAG_SIMULATED;
	recording->facts.clock_hz = info->clock_hz;
	recording->facts.tags = info->tags;
	recording->facts.address_bits = info->address_bits;
	recording->path = *path;
	recording->may_idle = true;
	recording_add_phase(recording, PHASE_RUN);
	recording_add_snapshot(recording, from);
	recording_add_snapshot(recording, to);
	recording_finish(recording);
	return recording;
}

struct reading reading_between(const struct perf_evidence_snapshot *from,
			       const struct perf_evidence_snapshot *to,
			       const struct perf_evidence_info *info, const struct path *path)
{
	struct recording *recording = record_interval(from, to, info, path);
	struct reading reading = {};
	struct observation seen;

	observe(recording, STEADY_TOLERANCE, &seen);
	if (recording->broken) {
		reading.status = READING_RESET;
	} else if (seen.problems.count) {
		reading.status = READING_INVALID;
		TEXT_SET(reading.problem, "%s", seen.problems.text[0]);
	}
	for (enum figure_id id = 0; id < FIGURE_COUNT; id++)
		reading.figure[id] = reading.status ? NAN : figure_value(id, &seen.measurement);
	free(recording);
	return reading;
}
