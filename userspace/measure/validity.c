// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "measure/balance.h"
#include "measure/device_clock.h"
#include "measure/thresholds.h"
#include "measure/validity.h"

/* The stamp at either end of a run may be late by an interval, up to this. */
#define LATE_STAMP_S 0.01
/* Writes that the core has taken but not yet sent. */
#define QUEUED_BYTES 65536

static bool is_needed(unsigned int id)
{
	/*
	 * The gate makes its own windows, so a test bench need not imitate the detector. A
	 * block of register map 1.0 lacks the later counters.
	 */
	return counter_table[id].tap == PERF_EVIDENCE_TAP_BASIC && id != PERF_EVIDENCE_OCCUPANCY &&
	       id < PERF_EVIDENCE_READ_BUSY &&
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
	if (recording->may_idle || (span_requests(total) > 0 && SPAN(total, CYCLES) > 0))
		return true;
	if (isnan(SPAN(total, WRITES_ISSUED)))
		notes_add(
			problems,
			"there was no traffic on the read taps, and writes are not tapped; run the workload while recording");
	else
		notes_add(problems, "there was no traffic; run the workload while recording");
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

	for (size_t i = 0; i < ARRAY_SIZE(faults); i++) {
		if (!(span->value[faults[i].id] > 0))
			continue;
		notes_add(problems, "%.0f %s in the %s; %s", span->value[faults[i].id],
			  faults[i].what, when, faults[i].fix);
		/* The block counts those as overlaps too, for tools that lack this counter. */
		if (faults[i].id == PERF_EVIDENCE_LOST_CYCLES)
			return;
	}
}

static void check_ceiling(const struct recording *recording, double clock_hz,
			  struct notes *problems)
{
	const struct span *total = &recording->total;
	struct link_use link = link_use_measure(recording, total, clock_hz);
	double most = link.capacity_bytes * (1 + CEILING_SLACK);
	/* Reads in flight when the span began may have crossed the link before it. */
	double early = SPAN(total, OCCUPANCY_MAX) *
		       or_zero(ratio(link.down.tlp, SPAN(total, REQUESTS_RETIRED)));

	if (link.down.tlp - early > most || link.up.tlp - QUEUED_BYTES > most)
		notes_add(problems,
			  "the counters show %s of what the %s link at %s can carry; check %s",
			  format_percent(link.utilisation).text, link_format(link.hop->link).text,
			  address_format(link.hop->address).text,
			  recording->facts.simulated ? "that link" :
						       "the byte taps and the clock rate");
}

/* A small difference is spread spectrum, and is allowed for. A large one is a fault. */
static void check_clock(const struct recording *recording, double clock_hz, struct notes *problems)
{
	const struct span *total = &recording->total;
	double declared = (double)recording->facts.clock_hz;
	double seconds = SPAN(total, CYCLES) / declared, host_s = total->host_s;
	double late = fmin(host_s / (double)total->intervals, LATE_STAMP_S) + STAMP_SLACK_S;
	bool has_slope = recording->series.count >= WINDOWS_NEEDED;

	if (recording->facts.simulated)
		return;
	if (fabs(seconds - host_s) > CLOCK_TOLERANCE * host_s + late ||
	    (has_slope && fabs(declared / clock_hz - 1) > CLOCK_TOLERANCE))
		notes_add(
			problems,
			"the device clock counted %s while the host's counted %s; correct the block's clock rate, or keep its clock running",
			format_time(seconds).text, format_time(host_s).text);
}

bool validity_check_counters(const struct recording *recording, double clock_hz,
			     struct notes *problems)
{
	unsigned int known;

	for (unsigned int i = 0; i < recording->problems.count; i++)
		notes_add(problems, "%s", recording->problems.text[i]);
	if (recording->untrusted || !check_present(recording, problems))
		return false;

	known = problems->count;
	check_health(&recording->total, "run", problems);
	if (problems->count == known) {
		struct span probe = recording->probe_start;

		span_add(&probe, &recording->probe);
		check_health(&probe, "probe", problems);
	}
	balance_check(recording, problems);
	check_ceiling(recording, clock_hz, problems);
	check_clock(recording, clock_hz, problems);
	return problems->count == known;
}

static void remark_on_probe(const struct measurement *run, struct notes *remarks)
{
	const struct round_trip *trip = &run->round_trip;
	double probed_s = run->unloaded_s * trip->probed / trip->cycles;

	if (!(fabs(trip->probed / trip->cycles - 1) > WAITING_RATIO - 1))
		return;
	if (trip->may_sleep && trip->cycles < trip->probed)
		notes_add(
			remarks,
			"link power saving slowed the probe to %s, so the round trip is taken from the run",
			format_time(probed_s).text);
	else if (trip->other_sizes)
		notes_add(
			remarks,
			"the probe read other sizes than the run, in %s; the round trip allows for that",
			format_time(probed_s).text);
}

bool validity_check_figures(const struct measurement *run, struct notes *problems,
			    struct notes *remarks)
{
	const struct round_trip *trip = &run->round_trip;
	double cycle_s = run->seconds / SPAN(&run->span, CYCLES);

	if ((trip->probed - trip->bias) * cycle_s > UNLOADED_OVER_LOADED * run->loaded_s &&
	    !trip->may_sleep && !trip->other_sizes) {
		notes_add(
			problems,
			"the unloaded round trip, %s, is above the loaded one, %s; check the occupancy and tag_ids taps, or probe with the host's power saving off",
			format_time(trip->probed * cycle_s).text, format_time(run->loaded_s).text);
		return false;
	}
	remark_on_probe(run, remarks);
	/* Bursts start the timer on their first read, so only a longer time is odd. */
	if (run->timed_s > (1 + TIMED_DISAGREEMENT) * run->loaded_s)
		notes_add(remarks, "the timed round trip, %s, disagrees with Little's law, %s",
			  format_time(run->timed_s).text, format_time(run->loaded_s).text);
	if (run->occupancy_peak > run->usable_tags)
		notes_add(remarks, "the engine used %.0f tags, though config space enables %.0f",
			  run->occupancy_peak, run->usable_tags);
	return true;
}
