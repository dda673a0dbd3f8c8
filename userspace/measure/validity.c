// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "measure/measurement.h"
#include "measure/thresholds.h"
#include "measure/validity.h"

/* The host stamps a snapshot this close to its latching. */
#define STAMP_SLACK_S 0.0002
/* Writes that the core has taken but not yet sent. */
#define QUEUED_BYTES 65536

static bool is_needed(unsigned int id)
{
	/* A block with version 1.0 of the map has none of these. */
	if (id >= PERF_EVIDENCE_READ_BUSY)
		return false;
	/* The gate makes its own windows, so a test bench need not imitate the detector. */
	return counter_table[id].tap == PERF_EVIDENCE_TAP_BASIC && id != PERF_EVIDENCE_OCCUPANCY &&
	       (id < PERF_EVIDENCE_WINDOWS || id > PERF_EVIDENCE_STEADY);
}

static bool check_present(const struct recording *recording, struct notes *problems)
{
	const struct span *total = &recording->total;

	if (!total->intervals && recording->range.chosen && recording->snapshots > 1)
		notes_add(problems, "the chosen window holds no two snapshots; the run lasts %s",
			  format_time(recording->length_s).text);
	else if (!total->intervals && !problems->count)
		notes_add(problems, "the run has fewer than two snapshots");
	if (!total->intervals)
		return false;
	for (unsigned int id = 0; id < PERF_EVIDENCE_NR_COUNTERS; id++)
		if (is_needed(id) && isnan(total->value[id])) {
			notes_add(problems,
				  "the basic counter %s is absent; connect the basic taps",
				  counter_table[id].name);
			return false;
		}
	if (span_requests(total) > 0 && SPAN(total, CYCLES) > 0)
		return true;
	notes_add(problems, "there was no traffic%s; run the workload while recording",
		  isnan(SPAN(total, WRITES_ISSUED)) ?
			  " on the read taps, and writes are not tapped" :
			  "");
	return false;
}

static void check_health(const struct span *span, const char *when, struct notes *problems)
{
	static const struct {
		enum perf_evidence_counter id;
		const char *what;
		const char *fix;
	} faults[] = {
		{ PERF_EVIDENCE_LOST_CYCLES, "cycles followed the bus monitor's losing track",
		  "check the monitor's parameters against its bus, and reset it" },
		{ PERF_EVIDENCE_STALL_OVERLAP, "cycles had overlapping stalls",
		  "make the stall taps exclusive, as the tap adapter does" },
		{ PERF_EVIDENCE_STALL_WHILE_ISSUING, "cycles both issued and stalled",
		  "raise a stall tap only in a cycle that issues nothing" },
		{ PERF_EVIDENCE_OCCUPANCY_OVER_POOL, "cycles had occupancy above the pool",
		  "check the occupancy tap and the pool size" },
		{ PERF_EVIDENCE_COMPLETIONS_FAILED, "completions failed",
		  "find the error in the AER log first" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(faults); i++)
		if (span->value[faults[i].id] > 0)
			notes_add(problems, "%.0f %s in the %s; %s", span->value[faults[i].id],
				  faults[i].what, when, faults[i].fix);
}

static void check_counts(const struct recording *recording, struct notes *problems)
{
	const struct span *total = &recording->total;
	double pool = (double)recording->facts.tags;
	double unretired = SPAN(total, REQUESTS_ISSUED) - SPAN(total, REQUESTS_RETIRED);

	if (SPAN(total, OCCUPANCY_OVER_POOL) > 0)
		return;
	if (SPAN(total, OCCUPANCY_MAX) > pool || span_occupancy(total) > pool)
		notes_add(problems, "occupancy was above the pool of %.0f tags; check its tap",
			  pool);
	if (fabs(unretired) > 2 * pool)
		notes_add(problems, "%.0f reads were issued and %.0f retired, with %.0f tags; %s",
			  SPAN(total, REQUESTS_ISSUED), SPAN(total, REQUESTS_RETIRED), pool,
			  "check that those taps count transfers");
}

static void check_ceiling(const struct recording *recording, const struct measurement *whole,
			  struct notes *problems)
{
	const struct link_use *link = &whole->link;
	double most = link->capacity_bytes * (1 + CEILING_SLACK);
	/* Reads in flight when the span began may have crossed the link before it. */
	double early = whole->occupancy_peak * or_zero(whole->reads.payload_per_request);

	if (link->down.tlp - early > most || link->up.tlp - QUEUED_BYTES > most)
		notes_add(problems,
			  "the counters show %s of what the %s link at %s can carry; check %s",
			  format_percent(link->utilisation).text, link_format(link->hop->link).text,
			  address_format(link->hop->address).text,
			  recording->facts.simulated ? "that link" :
						       "the byte taps and the clock rate");
}

static void check_times(const struct recording *recording, const struct measurement *whole,
			struct notes *problems, struct notes *remarks)
{
	double host_s = recording->total.host_s;

	if (whole->unloaded_s > UNLOADED_OVER_LOADED * whole->loaded_s)
		notes_add(problems, "the unloaded round trip, %s, is above the loaded one, %s; %s",
			  format_time(whole->unloaded_s).text, format_time(whole->loaded_s).text,
			  "probe with the workload's own sizes and with link power saving off");
	if (!recording->facts.simulated &&
	    fabs(whole->seconds - host_s) > CLOCK_TOLERANCE * host_s + STAMP_SLACK_S)
		notes_add(problems, "the device clock counted %s while the host's counted %s; %s",
			  format_time(whole->seconds).text, format_time(host_s).text,
			  "correct the block's clock rate");
	if (fabs(whole->timed_s / whole->loaded_s - 1) > TIMED_DISAGREEMENT)
		notes_add(remarks, "the timed round trip, %s, disagrees with Little's law, %s",
			  format_time(whole->timed_s).text, format_time(whole->loaded_s).text);
}

bool validity_check(const struct recording *recording, struct notes *problems,
		    struct notes *remarks)
{
	struct measurement whole;
	unsigned int known;

	for (unsigned int i = 0; i < recording->problems.count; i++)
		notes_add(problems, "%s", recording->problems.text[i]);
	if (recording->untrusted || !check_present(recording, problems))
		return false;

	known = problems->count;
	measurement_take(recording, &recording->total, &whole);
	check_health(&recording->total, "run", problems);
	if (problems->count == known) {
		struct span probe = recording->probe_start;

		span_add(&probe, &recording->probe);
		check_health(&probe, "probe", problems);
	}
	check_counts(recording, problems);
	check_ceiling(recording, &whole, problems);
	check_times(recording, &whole, problems, remarks);
	if (whole.occupancy_peak > whole.usable_tags && problems->count == known)
		notes_add(remarks, "the engine used %.0f tags, though config space enables %.0f",
			  whole.occupancy_peak, whole.usable_tags);
	return problems->count == known;
}
