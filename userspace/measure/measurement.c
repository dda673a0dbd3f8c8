// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "measure/measurement.h"
#include "measure/thresholds.h"

#define SMALLEST_TAG_SPACE 32

const char *stall_name(enum stall stall)
{
	static const char *const names[STALL_COUNT] = { "no_tag", "no_credit", "no_work", "host",
							"no_buffer" };

	return names[stall];
}

static void measure_sizes(const struct span *span, unsigned int histogram, double bytes,
			  double overhead, double requests, struct direction *direction)
{
	double counted = span_histogram_total(span, histogram);

	direction->request_bytes = ratio(bytes - or_zero(overhead), counted);
	direction->payload_per_request = ratio(bytes, requests);
	direction->useful_per_request = ratio(bytes - overhead, requests);
	for (unsigned int i = 0; i < PERF_EVIDENCE_SIZE_BUCKETS; i++)
		direction->size_share[i] = ratio(span->value[histogram + i], counted);
}

static struct direction measure_reads(const struct span *span, double seconds)
{
	double cycles = SPAN(span, CYCLES);
	struct direction reads = {
		.active = SPAN(span, REQUESTS_ISSUED) > 0,
		.rate = ratio(SPAN(span, BYTES_RETIRED), seconds),
		.requests_per_s = ratio(SPAN(span, REQUESTS_RETIRED), seconds),
		.issuing = ratio(SPAN(span, ISSUE_CYCLES), cycles),
		.stall = {
			[STALL_NO_TAG] = ratio(SPAN(span, STALL_NO_TAG), cycles),
			[STALL_NO_CREDIT] = ratio(SPAN(span, STALL_NO_CREDIT), cycles),
			[STALL_NO_WORK] = ratio(SPAN(span, STALL_NO_WORK), cycles),
			[STALL_HOST] = ratio(SPAN(span, STALL_HOST), cycles),
			[STALL_NO_BUFFER] = ratio(SPAN(span, STALL_NO_BUFFER), cycles),
		},
	};

	measure_sizes(span, PERF_EVIDENCE_READ_SIZE_32, SPAN(span, BYTES_ISSUED),
		      SPAN(span, READ_OVERHEAD_BYTES), SPAN(span, REQUESTS_ISSUED), &reads);
	return reads;
}

static struct direction measure_writes(const struct span *span, double seconds)
{
	double cycles = SPAN(span, CYCLES);
	struct direction writes = {
		.active = SPAN(span, WRITES_ISSUED) > 0,
		.rate = ratio(SPAN(span, BYTES_WRITTEN), seconds),
		.requests_per_s = ratio(SPAN(span, WRITES_ISSUED), seconds),
		.issuing = ratio(SPAN(span, WRITE_CYCLES), cycles),
		.stall = {
			[STALL_NO_TAG] = NAN,
			[STALL_NO_CREDIT] = ratio(SPAN(span, WRITE_STALL_NO_CREDIT), cycles),
			[STALL_NO_WORK] = ratio(SPAN(span, WRITE_STALL_NO_WORK), cycles),
			[STALL_HOST] = ratio(SPAN(span, WRITE_STALL_HOST), cycles),
			[STALL_NO_BUFFER] = NAN,
		},
	};

	measure_sizes(span, PERF_EVIDENCE_WRITE_SIZE_32, SPAN(span, BYTES_WRITTEN),
		      SPAN(span, WRITE_OVERHEAD_BYTES), SPAN(span, WRITES_ISSUED), &writes);
	return writes;
}

static double read_share(const struct span *span)
{
	double reads = SPAN(span, BYTES_ISSUED) - or_zero(SPAN(span, READ_OVERHEAD_BYTES));
	double writes = SPAN(span, BYTES_WRITTEN) - or_zero(SPAN(span, WRITE_OVERHEAD_BYTES));

	return ratio(reads, reads + writes);
}

static double usable_tags(const struct recording *recording)
{
	unsigned int space = hop_tag_limit(&recording->path.hop[0]);
	double pool = (double)recording->facts.tags;

	if (!space)
		return pool <= SMALLEST_TAG_SPACE ? pool : NAN;
	return fmin(pool, space);
}

void measurement_take(const struct recording *recording, const struct span *span,
		      struct measurement *measurement)
{
	struct unloaded unloaded = recording_unloaded(recording);
	double clock_hz = (double)recording->facts.clock_hz;
	double seconds = SPAN(span, CYCLES) / clock_hz, retired = SPAN(span, REQUESTS_RETIRED);

	*measurement = (struct measurement){
		.seconds = seconds,
		.payload_rate = ratio(span_payload_bytes(span), seconds),
		.read_share = read_share(span),
		.reads = measure_reads(span, seconds),
		.writes = measure_writes(span, seconds),
		.usable_tags = usable_tags(recording),
		.occupancy_mean = span_occupancy(span),
		.occupancy_peak = SPAN(span, OCCUPANCY_MAX),
		.unloaded_s = NAN,
		.unloaded_samples = unloaded.samples,
		.loaded_s = ratio(span_occupancy(span) * seconds, retired),
		.timed_s = ratio(SPAN(span, RTT_SUM), SPAN(span, RTT_COUNT)) / clock_hz,
		.empty_pool_share = ratio(SPAN(span, RTT_UNLOADED_COUNT), retired),
		.held = ratio(SPAN(span, COMPLETIONS_HELD), SPAN(span, CYCLES)),
		.link = link_use_measure(recording, span),
	};
	if (unloaded.samples >= UNLOADED_SAMPLES && unloaded.cycles > 0)
		measurement->unloaded_s = unloaded.cycles / unloaded.samples / clock_hz;
}

double direction_idle_share(const struct direction *direction, enum stall stall)
{
	if (!direction->active)
		return NAN;
	return direction->issuing < 1 ? direction->stall[stall] / (1 - direction->issuing) :
					direction->stall[stall];
}

double measurement_idle_share(const struct measurement *measurement, enum stall stall)
{
	double reads = direction_idle_share(&measurement->reads, stall);
	double writes = direction_idle_share(&measurement->writes, stall);

	return stall == STALL_NO_WORK ? fmin(reads, writes) : fmax(reads, writes);
}

enum stall measurement_dominant_stall(const struct measurement *measurement)
{
	enum stall dominant = STALL_COUNT;
	double most = 0;

	for (enum stall stall = 0; stall < STALL_COUNT; stall++) {
		double share = measurement_idle_share(measurement, stall);

		if (share > most) {
			most = share;
			dominant = stall;
		}
	}
	return dominant;
}

double measurement_pool_use(const struct measurement *measurement)
{
	return measurement->occupancy_mean / measurement->usable_tags;
}
