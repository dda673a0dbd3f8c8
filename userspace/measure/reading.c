// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "measure/reading.h"

const char *reading_status_name(enum reading_status status)
{
	static const char *const names[] = { "ok", "reset", "invalid" };

	return names[status];
}

static bool is_invalid(const struct span *span)
{
	return SPAN(span, OVERFLOW) > 0 || SPAN(span, STALL_OVERLAP) > 0 ||
	       SPAN(span, STALL_WHILE_ISSUING) > 0 || SPAN(span, OCCUPANCY_OVER_POOL) > 0;
}

static struct reading reading_of(enum reading_status status, const struct span *span,
				 double clock_hz)
{
	double cycles = SPAN(span, CYCLES), seconds = ratio(cycles, clock_hz);

	return (struct reading){
		.status = status,
		.read_rate = ratio(SPAN(span, BYTES_RETIRED), seconds),
		.write_rate = ratio(SPAN(span, BYTES_WRITTEN), seconds),
		.request_bytes = ratio(SPAN(span, BYTES_ISSUED), SPAN(span, REQUESTS_ISSUED)),
		.occupancy_mean = span_occupancy(span),
		.occupancy_peak = SPAN(span, OCCUPANCY_MAX),
		.round_trip_s = ratio(span_occupancy(span) * seconds, SPAN(span, REQUESTS_RETIRED)),
		.no_tag = ratio(SPAN(span, STALL_NO_TAG), cycles),
		.no_credit = ratio(SPAN(span, STALL_NO_CREDIT), cycles),
		.no_work = ratio(SPAN(span, STALL_NO_WORK), cycles),
		.host = ratio(SPAN(span, STALL_HOST), cycles),
	};
}

struct reading reading_between(const struct perf_evidence_snapshot *from,
			       const struct perf_evidence_snapshot *to, double clock_hz)
{
	enum reading_status status = READING_OK;
	struct span span;

	if (from->epoch != to->epoch || span_between(from, to, &span) >= 0)
		status = READING_RESET;
	else if (is_invalid(&span))
		status = READING_INVALID;
	for (size_t id = 0; status != READING_OK && id < ARRAY_SIZE(span.value); id++)
		span.value[id] = NAN;
	return reading_of(status, &span, clock_hz);
}
