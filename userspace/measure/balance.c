// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "measure/balance.h"

/* Taps may be registered apart, so events this close to a snapshot can fall on either side. */
#define SKEW_EVENTS 16
/* Reads in flight at the two ends are counted on one side only. */
struct slack {
	double reads, bytes;
};

static struct slack slack_of(const struct span *span, double pool)
{
	double reads = fmin(SPAN(span, OCCUPANCY_MAX), pool) + SKEW_EVENTS;
	double mean = ratio(SPAN(span, BYTES_ISSUED), SPAN(span, REQUESTS_ISSUED));
	double largest = LINK_MAX_PAYLOAD_BYTES;

	/* With many more reads than are ever in flight, the histogram has seen their sizes. */
	if (span_histogram_total(span, PERF_EVIDENCE_READ_SIZE_32) > 2 * reads)
		largest = span_histogram_top(span, PERF_EVIDENCE_READ_SIZE_32);
	return (struct slack){ reads, reads * fmax(largest, 2 * mean) + LINK_MAX_PAYLOAD_BYTES };
}

static void check_flight(const struct recording *recording, struct slack slack,
			 struct notes *problems)
{
	const struct span *span = &recording->total;
	double issued = SPAN(span, REQUESTS_ISSUED), retired = SPAN(span, REQUESTS_RETIRED);
	double asked = SPAN(span, BYTES_ISSUED), delivered = SPAN(span, BYTES_RETIRED);
	double in_flight = SPAN(span, OCCUPANCY_ACCUM), pool = (double)recording->facts.tags;

	if (SPAN(span, OCCUPANCY_MAX) > pool || span_occupancy(span) > pool)
		notes_add(problems, "occupancy was above the pool of %.0f tags; check its tap",
			  pool);
	else if (fabs(issued - retired) > pool + SKEW_EVENTS)
		notes_add(
			problems,
			"%.0f reads were issued and %.0f retired, with %.0f tags; check that the issue and retire taps count transfers",
			issued, retired, pool);
	else if (recording->imbalance > SKEW_EVENTS || fabs(issued - retired) > slack.reads ||
		 in_flight < SPAN(span, ISSUE_CYCLES) - slack.reads ||
		 span_occupancy(span) > SPAN(span, OCCUPANCY_MAX) + 1)
		notes_add(
			problems,
			"occupancy does not follow the reads issued less those retired; check the occupancy tap, and that no issue or retire is lost");
	else if (delivered - asked > slack.bytes ||
		 (asked - delivered > slack.bytes && !(SPAN(span, COMPLETIONS_FAILED) > 0)))
		notes_add(
			problems,
			"reads asked for %.0f bytes and delivered %.0f; check the retire_bytes tap against issue_bytes, and whether reads fail",
			asked, delivered);
}

static void check_completions(const struct recording *recording, struct slack slack,
			      struct notes *problems)
{
	const struct span *span = &recording->total;
	double largest = recording->path.hop[0].mps_bytes ?: LINK_MAX_PAYLOAD_BYTES;
	double reads = SPAN(span, REQUESTS_RETIRED), bytes = SPAN(span, BYTES_RETIRED);
	double count = SPAN(span, COMPLETIONS);
	double fewest = fmax(reads - slack.reads, (bytes - slack.bytes) / largest);
	/* A read that starts and ends between boundaries takes up to two more. */
	double most = 2 * (reads + slack.reads) + (bytes + slack.bytes) / LINK_MIN_COMPLETION_BYTES;

	if (SPAN(span, COMPLETIONS_FAILED) > 0)
		return;
	if (count < fewest || count > most)
		notes_add(
			problems,
			"%.0f completions are too %s for %.0f reads of %.0f bytes in all; check that the completions tap counts each TLP once",
			count, count < fewest ? "few" : "many", reads, bytes);
	if (SPAN(span, COMPLETION_CYCLES) == 0 && reads > slack.reads)
		notes_add(problems, "reads retired, yet no data arrived; check the arrivals tap");
	if (fmax(SPAN(span, RTT_COUNT), SPAN(span, RTT_UNLOADED_COUNT)) > reads + SKEW_EVENTS)
		notes_add(problems, "more reads were timed than retired; check the tag_ids tap");
}

struct sizes {
	const char *what, *tap;
	unsigned int histogram;
	double requests, cycles, bytes, overhead;
};

static void check_sizes(const struct span *span, struct sizes sizes, struct notes *problems)
{
	double least = 0, most = 0, counted = span_histogram_total(span, sizes.histogram);
	double bytes = sizes.bytes - or_zero(sizes.overhead);
	double slack = SKEW_EVENTS * LINK_MAX_PAYLOAD_BYTES;

	for (unsigned int i = 0; i < PERF_EVIDENCE_SIZE_BUCKETS; i++) {
		double count = span->value[sizes.histogram + i];

		least += count * (i ? bucket_bytes(i - 1) + 1 : 1);
		most += count * (i + 1 < PERF_EVIDENCE_SIZE_BUCKETS ? bucket_bytes(i) : UINT16_MAX);
	}
	if (bytes < -slack)
		notes_add(problems, "%s had %.0f bytes of overhead in %.0f; check the overhead tap",
			  sizes.what, sizes.overhead, sizes.bytes);
	else if (counted > sizes.requests + SKEW_EVENTS || bytes < least - slack ||
		 bytes > most + slack)
		notes_add(
			problems,
			"%.0f %s of %.0f application bytes do not fit their size histogram; check the %s_bytes and overhead taps",
			sizes.requests, sizes.what, bytes, sizes.tap);
	if (sizes.cycles > sizes.requests + SKEW_EVENTS ||
	    (sizes.cycles == 0 && sizes.requests > SKEW_EVENTS))
		notes_add(problems, "%.0f %s issued in %.0f cycles; check the %s tap",
			  sizes.requests, sizes.what, sizes.cycles, sizes.tap);
}

static void check_cycles(const struct span *span, struct notes *problems)
{
	static const enum perf_evidence_counter once_a_cycle[] = {
		PERF_EVIDENCE_POOL_FULL,	 PERF_EVIDENCE_COMPLETIONS_HELD,
		PERF_EVIDENCE_CREDIT_WAIT_NPH,	 PERF_EVIDENCE_CREDIT_WAIT_PH,
		PERF_EVIDENCE_CREDIT_WAIT_PD,	 PERF_EVIDENCE_READ_BUSY,
		PERF_EVIDENCE_COMPLETION_CYCLES, PERF_EVIDENCE_ENGINE_FULL,
	};
	double cycles = SPAN(span, CYCLES), busy = SPAN(span, READ_BUSY);
	double overlaps = SPAN(span, STALL_OVERLAP) + SPAN(span, STALL_WHILE_ISSUING);

	if (overlaps == 0 &&
	    fmin(span_unclaimed_reads(span), span_unclaimed_writes(span)) < -SKEW_EVENTS)
		notes_add(
			problems,
			"issues and stalls fill more than the %.0f cycles counted; check the stall taps",
			cycles);
	if (fabs(SPAN(span, OCCUPANCY_SAMPLES) - cycles) > SKEW_EVENTS ||
	    busy > SPAN(span, OCCUPANCY_ACCUM) + SKEW_EVENTS ||
	    span_occupancy(span) > SPAN(span, OCCUPANCY_MAX) * (busy + SKEW_EVENTS) / cycles + 1)
		notes_add(problems,
			  "occupancy was not summed once in each cycle; check the occupancy tap");
	for (size_t i = 0; i < ARRAY_SIZE(once_a_cycle); i++)
		if (span->value[once_a_cycle[i]] > cycles + SKEW_EVENTS)
			notes_add(problems, "%s counted %.0f of %.0f cycles; check its tap",
				  counter_table[once_a_cycle[i]].name, span->value[once_a_cycle[i]],
				  cycles);
}

void balance_check(const struct recording *recording, struct notes *problems)
{
	const struct span *span = &recording->total;
	struct slack slack = slack_of(span, (double)recording->facts.tags);
	const struct sizes reads = {
		"reads",
		"issue",
		PERF_EVIDENCE_READ_SIZE_32,
		SPAN(span, REQUESTS_ISSUED),
		SPAN(span, ISSUE_CYCLES),
		SPAN(span, BYTES_ISSUED),
		SPAN(span, READ_OVERHEAD_BYTES),
	};
	const struct sizes writes = {
		"writes",
		"write",
		PERF_EVIDENCE_WRITE_SIZE_32,
		SPAN(span, WRITES_ISSUED),
		SPAN(span, WRITE_CYCLES),
		SPAN(span, BYTES_WRITTEN),
		SPAN(span, WRITE_OVERHEAD_BYTES),
	};

	if (SPAN(span, OCCUPANCY_OVER_POOL) > 0)
		return;
	check_flight(recording, slack, problems);
	check_completions(recording, slack, problems);
	check_sizes(span, reads, problems);
	check_sizes(span, writes, problems);
	check_cycles(span, problems);
}
