// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "measure/measurement.h"
#include "measure/thresholds.h"

#define SMALLEST_TAG_SPACE 32

const char *stall_name(enum stall stall)
{
	static const char *const names[STALL_COUNT] = {
		"no_tag", "no_credit", "no_work", "host", "no_buffer", "engine",
	};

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
			[STALL_ENGINE] = ratio(span_unclaimed_reads(span), cycles),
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
			[STALL_ENGINE] = ratio(span_unclaimed_writes(span), cycles),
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

/* An engine that ran out of tags had no more than it ever used, whatever its pool holds. */
static void count_tags(const struct recording *recording, const struct span *span,
		       struct measurement *m)
{
	/* A monitor infers that stall from the size of the pool, so it says nothing of that. */
	bool is_inferred = recording->facts.inferred & PERF_EVIDENCE_FLAG_INFERRED_NO_TAG;
	double ran_out = fmax(SPAN(span, POOL_FULL), is_inferred ? 0 : SPAN(span, STALL_NO_TAG));
	double peak = SPAN(span, OCCUPANCY_MAX);

	m->pool_tags = (double)recording->facts.tags;
	m->tag_space = known(hop_tag_limit(&recording->path.hop[0]));
	m->usable_tags = fmin(m->pool_tags, m->tag_space);
	if (ran_out > RAN_OUT_SHARE * SPAN(span, CYCLES) && peak > 0 && peak < m->usable_tags) {
		m->pool_tags = peak;
		m->usable_tags = peak;
	} else if (isnan(m->tag_space) && m->pool_tags > SMALLEST_TAG_SPACE) {
		m->usable_tags = NAN;
	}
}

/*
 * A monitor knows the pool, and not the tag space. If that is smaller and all taken, with the
 * tags that the engine has yet to use again, the bus was idle for want of a tag.
 */
static void find_tag_waits(struct measurement *m)
{
	double *stall = m->reads.stall;
	double held =
		TAG_HOLD_CYCLES * ratio(SPAN(&m->span, REQUESTS_RETIRED), SPAN(&m->span, CYCLES));
	enum stall idle = m->bus_alone ? STALL_NO_WORK : STALL_ENGINE;

	if (m->usable_tags < m->pool_tags && m->occupancy_peak == m->usable_tags &&
	    m->occupancy_mean + held >= PINNED_SHARE * m->usable_tags) {
		stall[STALL_NO_TAG] += stall[idle];
		stall[idle] = 0;
	}
}

static void measure_stretch(const struct recording *recording, const struct stretch *stretch,
			    double clock_hz, struct measurement *m)
{
	const struct span *span = &stretch->span;
	double cycles = SPAN(span, CYCLES), seconds = cycles / clock_hz;

	m->span = *span;
	m->seconds = seconds;
	m->payload_rate = ratio(span_payload_bytes(span), seconds);
	m->read_share = read_share(span);
	m->reads = measure_reads(span, seconds);
	m->writes = measure_writes(span, seconds);
	m->occupancy_mean = span_occupancy(span);
	m->occupancy_peak = SPAN(span, OCCUPANCY_MAX);
	m->loaded_s = ratio(span_occupancy(span) * seconds, SPAN(span, REQUESTS_RETIRED));
	m->timed_s = ratio(SPAN(span, RTT_SUM), SPAN(span, RTT_COUNT)) / clock_hz;
	m->queue = queue_measure(stretch, &m->round_trip);
	m->stuck_s = SPAN(span, STUCK_MAX) / clock_hz;
	m->held = ratio(SPAN(span, COMPLETIONS_HELD), cycles);
	m->arriving = ratio(SPAN(span, COMPLETION_CYCLES), cycles);
	m->engine_full = ratio(SPAN(span, ENGINE_FULL), cycles);
	m->bus_alone = recording->facts.inferred & PERF_EVIDENCE_FLAG_INFERRED_NO_WORK;
	m->sees_work = span_has_tap(span, PERF_EVIDENCE_TAP_ENGINE) && !m->bus_alone;
	if (recording->facts.inferred & PERF_EVIDENCE_FLAG_INFERRED_NO_TAG)
		find_tag_waits(m);
	m->link = link_use_measure(recording, span, clock_hz);
}

void measurement_take(const struct recording *recording, const struct stretch *run, double clock_hz,
		      struct measurement *measurement)
{
	measurement->round_trip = round_trip_find(recording, run, clock_hz);
	measurement->unloaded_s = measurement->round_trip.cycles / clock_hz;
	count_tags(recording, &run->span, measurement);
	measure_stretch(recording, run, clock_hz, measurement);
}

void measurement_take_part(const struct recording *recording, const struct stretch *part,
			   double clock_hz, struct measurement *measurement)
{
	bool reads = measurement->reads.active, writes = measurement->writes.active;

	measure_stretch(recording, part, clock_hz, measurement);
	measurement->reads.active = reads;
	measurement->writes.active = writes;
}

double direction_idle_share(const struct direction *direction, enum stall stall)
{
	if (!direction->active)
		return NAN;
	if (direction->issuing >= 1)
		return direction->stall[stall];
	return direction->stall[stall] / (1 - direction->issuing);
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
