// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "measure/span.h"

/* Waiting that is part of polling, and not a sign of work. */
#define IDLE_WAITING_SHARE 0.01
#define POLL_WAITING_CYCLES 16

int span_between(const struct perf_evidence_snapshot *from, const struct perf_evidence_snapshot *to,
		 struct span *span)
{
	span->intervals = 1;
	span->start_s = 0;
	span->host_s = (double)(int64_t)(to->time_ns - from->time_ns) / 1e9;
	span->first_occupancy = NAN;
	if (snapshot_has(from, PERF_EVIDENCE_OCCUPANCY))
		span->first_occupancy = (double)from->value[PERF_EVIDENCE_OCCUPANCY];
	for (int id = 0; id < PERF_EVIDENCE_NR_COUNTERS; id++) {
		enum perf_evidence_kind kind = counter_table[id].kind;
		uint64_t now = to->value[id];

		if (snapshot_has(from, id) != snapshot_has(to, id))
			return id;
		if (!snapshot_has(to, id) || (kind == PERF_EVIDENCE_KIND_MIN && now == UINT64_MAX))
			span->value[id] = NAN;
		else if (kind != PERF_EVIDENCE_KIND_SUM)
			span->value[id] = (double)now;
		else if (now >= from->value[id])
			span->value[id] = (double)(now - from->value[id]);
		else
			return id;
	}
	return -1;
}

void span_add(struct span *span, const struct span *next)
{
	if (!next->intervals)
		return;
	if (!span->intervals) {
		*span = *next;
		return;
	}
	span->intervals += next->intervals;
	span->host_s += next->host_s;
	for (int id = 0; id < PERF_EVIDENCE_NR_COUNTERS; id++) {
		double *value = &span->value[id];

		switch (counter_table[id].kind) {
		case PERF_EVIDENCE_KIND_SUM:
			*value += next->value[id];
			break;
		case PERF_EVIDENCE_KIND_LEVEL:
			*value = next->value[id];
			break;
		case PERF_EVIDENCE_KIND_MAX:
			*value = fmax(*value, next->value[id]);
			break;
		case PERF_EVIDENCE_KIND_MIN:
			*value = fmin(*value, next->value[id]);
			break;
		}
	}
}

double span_requests(const struct span *span)
{
	return SPAN(span, REQUESTS_RETIRED) + or_zero(SPAN(span, WRITES_ISSUED));
}

double span_payload_bytes(const struct span *span)
{
	return SPAN(span, BYTES_RETIRED) + or_zero(SPAN(span, BYTES_WRITTEN));
}

double span_bytes_per_cycle(const struct span *span)
{
	return ratio(span_payload_bytes(span), SPAN(span, CYCLES));
}

/* Read overhead is counted at issue, so retired bytes take it in proportion. */
double span_useful_read(const struct span *span)
{
	double overhead = SPAN(span, READ_OVERHEAD_BYTES);

	if (SPAN(span, BYTES_ISSUED) > 0)
		overhead *= SPAN(span, BYTES_RETIRED) / SPAN(span, BYTES_ISSUED);
	return SPAN(span, BYTES_RETIRED) - overhead;
}

double span_useful_written(const struct span *span)
{
	return SPAN(span, BYTES_WRITTEN) - SPAN(span, WRITE_OVERHEAD_BYTES);
}

double span_useful_bytes(const struct span *span)
{
	if (SPAN(span, BYTES_WRITTEN) > 0)
		return span_useful_read(span) + span_useful_written(span);
	return span_useful_read(span);
}

double span_occupancy(const struct span *span)
{
	return ratio(SPAN(span, OCCUPANCY_ACCUM), SPAN(span, OCCUPANCY_SAMPLES));
}

double span_histogram_total(const struct span *span, unsigned int first)
{
	double total = 0;

	for (unsigned int i = 0; i < PERF_EVIDENCE_SIZE_BUCKETS; i++)
		total += span->value[first + i];
	return total;
}

unsigned int span_histogram_top(const struct span *span, unsigned int first)
{
	for (unsigned int i = PERF_EVIDENCE_SIZE_BUCKETS; i--;)
		if (span->value[first + i] > 0)
			return bucket_bytes(i);
	return 0;
}

static double waiting_reads(const struct span *span)
{
	return SPAN(span, CYCLES) - SPAN(span, ISSUE_CYCLES) - SPAN(span, STALL_NO_WORK);
}

static double waiting_writes(const struct span *span)
{
	return SPAN(span, CYCLES) - SPAN(span, WRITE_CYCLES) - SPAN(span, WRITE_STALL_NO_WORK);
}

double span_unclaimed_reads(const struct span *span)
{
	return waiting_reads(span) - SPAN(span, STALL_NO_TAG) - SPAN(span, STALL_NO_CREDIT) -
	       SPAN(span, STALL_HOST) - or_zero(SPAN(span, STALL_NO_BUFFER));
}

double span_unclaimed_writes(const struct span *span)
{
	return waiting_writes(span) - SPAN(span, WRITE_STALL_NO_CREDIT) -
	       SPAN(span, WRITE_STALL_HOST);
}

double span_waiting_cycles(const struct span *span)
{
	return waiting_reads(span) + or_zero(waiting_writes(span));
}

bool span_has_tap(const struct span *span, enum perf_evidence_tap tap)
{
	for (unsigned int id = 0; id < PERF_EVIDENCE_NR_COUNTERS; id++)
		if (counter_table[id].tap == tap && !isnan(span->value[id]))
			return true;
	return false;
}

bool span_has_traffic(const struct span *span)
{
	return span_requests(span) > 0 || SPAN(span, REQUESTS_ISSUED) > 0;
}

bool span_is_idle(const struct span *span)
{
	double requests = SPAN(span, REQUESTS_ISSUED) + or_zero(SPAN(span, WRITES_ISSUED));

	if (span_histogram_top(span, PERF_EVIDENCE_READ_SIZE_32) ||
	    span_histogram_top(span, PERF_EVIDENCE_WRITE_SIZE_32) ||
	    span_waiting_cycles(span) >
		    IDLE_WAITING_SHARE * SPAN(span, CYCLES) + POLL_WAITING_CYCLES * requests)
		return false;
	if (SPAN(span, READ_OVERHEAD_BYTES) > 0)
		return SPAN(span, BYTES_RETIRED) <= 2 * SPAN(span, READ_OVERHEAD_BYTES);
	return !(SPAN(span, OCCUPANCY_ACCUM) > 0 || SPAN(span, REQUESTS_ISSUED) > 0);
}
