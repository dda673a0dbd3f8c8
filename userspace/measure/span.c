// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "measure/span.h"

int span_between(const struct perf_evidence_snapshot *from, const struct perf_evidence_snapshot *to,
		 struct span *span)
{
	span->intervals = 1;
	span->start_s = 0;
	span->host_s = (double)(int64_t)(to->time_ns - from->time_ns) / 1e9;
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

double span_useful_bytes(const struct span *span)
{
	/* Read overhead is counted at issue, so retired bytes take it in proportion. */
	double overhead = SPAN(span, READ_OVERHEAD_BYTES);
	double bytes = span_payload_bytes(span);

	if (SPAN(span, BYTES_ISSUED) > 0)
		overhead *= SPAN(span, BYTES_RETIRED) / SPAN(span, BYTES_ISSUED);
	if (SPAN(span, BYTES_WRITTEN) > 0)
		overhead += SPAN(span, WRITE_OVERHEAD_BYTES);
	return bytes - overhead;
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

bool span_has_traffic(const struct span *span)
{
	return span_requests(span) > 0 || SPAN(span, REQUESTS_ISSUED) > 0;
}

bool span_is_idle(const struct span *span)
{
	double waiting = SPAN(span, OCCUPANCY_ACCUM) + SPAN(span, STALL_NO_TAG) +
			 SPAN(span, STALL_NO_CREDIT) + SPAN(span, STALL_HOST) +
			 or_zero(SPAN(span, STALL_NO_BUFFER)) +
			 or_zero(SPAN(span, WRITE_STALL_NO_CREDIT)) +
			 or_zero(SPAN(span, WRITE_STALL_HOST));

	return !span_has_traffic(span) && waiting == 0;
}
