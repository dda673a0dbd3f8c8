// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "base/alloc.h"
#include "measure/recording.h"

/* Lets a range that names a snapshot's time take it, whatever the rounding. */
#define RANGE_SLACK_S (0.5 / 1e9)

struct recording *recording_new(const struct time_range *range)
{
	struct recording *recording = xcalloc(1, sizeof(*recording));

	recording->range = range && range->chosen ? *range :
						    (struct time_range){ .to_s = INFINITY };
	return recording;
}

void recording_distrust(struct recording *recording, const char *problem)
{
	/* What follows the first such problem is most often its consequence. */
	if (!recording->untrusted)
		notes_add(&recording->problems, "%s", problem);
	recording->untrusted = true;
}

void recording_add_phase(struct recording *recording, enum phase phase)
{
	if (phase == PHASE_RUN && recording->snapshots)
		recording_distrust(recording, "the recording has two run phases");
	recording->phase = phase;
	recording->has_previous = false;
}

static bool in_range(const struct recording *recording, double from_s, double to_s)
{
	return from_s >= recording->range.from_s - RANGE_SLACK_S &&
	       to_s <= recording->range.to_s + RANGE_SLACK_S;
}

/* Something at the present point of the run makes the counters on its two sides incomparable. */
static void break_run(struct recording *recording, const char *what)
{
	char problem[NOTE_BYTES];

	if (recording->length_s < recording->range.from_s ||
	    recording->length_s >= recording->range.to_s)
		return;
	recording->broken = true;
	recording_distrust(recording, TEXT_SET(problem, "%s %s into the run; record it again", what,
					       format_time(recording->length_s).text));
}

void recording_add_config(struct recording *recording, const struct path *path)
{
	const char *difference = path_difference(&recording->path, path);
	char what[80];

	if (!difference || recording->length_s >= recording->range.to_s)
		return;
	if (recording->snapshots && recording->phase != PHASE_RUN) {
		recording_distrust(recording, "config space changed after the run, unseen by it");
		return;
	}
	if (recording->snapshots)
		break_run(recording, TEXT_SET(what, "%s changed", difference));
	/* The probe timed another configuration. */
	recording->probe = (struct span){};
	recording->probe_start = (struct span){};
	recording->path = *path;
}

static void add_to_probe(struct recording *recording, const struct span *interval)
{
	if (SPAN(&recording->probe_start, RTT_UNLOADED_COUNT) > 0)
		span_add(&recording->probe, interval);
	else
		recording->probe_start = *interval;
}

static void add_to_whole(struct recording *recording, const struct span *interval)
{
	bool is_idle = span_is_idle(interval);

	if (is_idle && !recording->whole.intervals)
		return;
	span_add(&recording->whole_idle, interval);
	if (is_idle)
		return;
	span_add(&recording->whole, &recording->whole_idle);
	recording->whole_idle = (struct span){};
}

static double imbalance_of(const struct span *span)
{
	return fabs(SPAN(span, REQUESTS_ISSUED) - SPAN(span, REQUESTS_RETIRED) -
		    (SPAN(span, OCCUPANCY) - span->first_occupancy));
}

static void add_to_run(struct recording *recording, struct span *interval)
{
	interval->start_s = recording->length_s;
	recording->length_s += SPAN(interval, CYCLES) / (double)recording->facts.clock_hz;
	if (recording->range.chosen)
		add_to_whole(recording, interval);
	if (!in_range(recording, interval->start_s, recording->length_s))
		return;
	if (SPAN(interval, OVERFLOW) > 0)
		recording_distrust(recording,
				   "a counter overflowed; clear the block, and record again");
	span_add(&recording->total, interval);
	recording->imbalance = fmax(recording->imbalance, imbalance_of(&recording->total));
	series_add(&recording->series, interval);
}

/* Returns what, if anything, makes it wrong to subtract the previous snapshot from this one. */
static const char *measure_interval(const struct recording *recording,
				    const struct perf_evidence_snapshot *snapshot,
				    struct span *interval, char *buffer, size_t size)
{
	const struct perf_evidence_snapshot *previous = &recording->previous;
	int id;

	if (snapshot->epoch != previous->epoch)
		return "the device was reset or cleared";
	if (snapshot->time_ns < previous->time_ns)
		return "the time stamps ran backward";
	id = span_between(previous, snapshot, interval);
	/* One for each burst says nothing of the TLPs that a bridge makes of it. */
	if (recording->facts.inferred & PERF_EVIDENCE_FLAG_INFERRED_COMPLETIONS)
		interval->value[PERF_EVIDENCE_COMPLETIONS] = NAN;
	if (id < 0)
		return NULL;
	if (snapshot_has(previous, id) != snapshot_has(snapshot, id))
		return text_set(buffer, size, "the counter %s came or went",
				counter_table[id].name);
	return text_set(buffer, size, "the counter %s ran backward, as after a reset,",
			counter_table[id].name);
}

void recording_add_snapshot(struct recording *recording,
			    const struct perf_evidence_snapshot *snapshot)
{
	bool run = recording->phase == PHASE_RUN;
	struct span interval;
	char buffer[128];

	if (recording->phase == PHASE_NONE)
		recording_distrust(recording, "a snapshot comes before any phase record");
	if (!run && recording->phase != PHASE_PROBE)
		return;
	if (recording->has_previous) {
		const char *fault =
			measure_interval(recording, snapshot, &interval, buffer, sizeof(buffer));

		if (fault && run)
			break_run(recording, fault);
		else if (run)
			add_to_run(recording, &interval);
		else if (!fault)
			add_to_probe(recording, &interval);
	}
	if (run && snapshot->dropped > recording->dropped)
		recording->dropped = snapshot->dropped;
	recording->snapshots += run;
	recording->previous = *snapshot;
	recording->has_previous = true;
}

void recording_finish(struct recording *recording)
{
	series_finish(&recording->series);
}
