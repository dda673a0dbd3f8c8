// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "gate/bottleneck.h"
#include "gate/causes.h"
#include "gate/inferred.h"
#include "measure/thresholds.h"

/* What a limit is described from: the run, and all or a part of its measurement. */
struct facts {
	const struct run *run;
	const struct measurement *m;
	const struct attribution *attribution;
};

/* Each describe_LIMIT() puts one limit in words, and says what relaxing it would do. */
typedef enum cause_status (*describe_fn)(const struct facts *facts, struct cause *cause);

static const struct {
	const char *name, *id;
} statuses[] = {
	[CAUSE_POSSIBLE] = { "not ruled out", "possible" },
	[CAUSE_RULED_OUT] = { "ruled out", "ruled_out" },
	[CAUSE_WOULD_HELP] = { "would help", "would_help" },
	[CAUSE_NAMED] = { "named", "named" },
};

const char *cause_status_name(enum cause_status status)
{
	return statuses[status].name;
}

const char *cause_status_id(enum cause_status status)
{
	return statuses[status].id;
}

static enum cause_status ruled_out_if(bool excluded)
{
	return excluded ? CAUSE_RULED_OUT : CAUSE_POSSIBLE;
}

static bool is_named(const struct facts *facts, enum limit limit)
{
	return attribution_names(facts->attribution, limit);
}

static bool writes_unseen(const struct facts *facts)
{
	return contract_writes_unseen(facts->run->contract, facts->m);
}

static enum cause_status describe_device_sink(const struct facts *facts, struct cause *cause)
{
	const struct measurement *m = facts->m;

	TEXT_SET(cause->deployed, "held in %s of cycles", format_percent(m->held).text);
	TEXT_SET(cause->why, "the device held completions back in %s of cycles",
		 format_percent(m->held).text);
	if (is_named(facts, LIMIT_ENGINE) && !is_named(facts, LIMIT_DEVICE_SINK)) {
		TEXT_ADD(cause->why, ", but a slow sink behind a queue stalls the engine instead");
		return CAUSE_POSSIBLE;
	}
	return ruled_out_if(m->held < LEAST_GAIN || m->queue.ratio < 1 + LEAST_GAIN);
}

static enum cause_status describe_link(const struct facts *facts, struct cause *cause)
{
	const struct link_use *link = &facts->m->link;
	const struct hop *hop = link->hop, *port;

	TEXT_SET(cause->declared, "%s", link_format(facts->run->contract->design.link).text);
	if (!hop) {
		bool none = run_device(facts->run)->type == HOP_INTEGRATED;

		TEXT_SET(cause->why, none ? "the device has no link" : "the link is unknown");
		return ruled_out_if(none);
	}
	cause->hop = hop;
	TEXT_SET(cause->deployed, "%s", link_format(hop->link).text);
	TEXT_SET(cause->why, "TLPs fill %s", format_percent(link->utilisation).text);
	if (link->utilisation_most > link->utilisation)
		TEXT_ADD(cause->why, " to %s",
			 format_percent(fmin(link->utilisation_most, 1)).text);
	TEXT_ADD(cause->why, " of the %s link at %s, which ", cause->deployed,
		 address_format(hop->address).text);
	if (hop_trained_down(hop))
		TEXT_ADD(cause->why, "trained down from %s", link_format(hop->max_link).text);
	else
		TEXT_ADD(cause->why, "did not train down");
	port = path_link_holder(&facts->run->seen.recording->path, hop);
	if (port)
		TEXT_ADD(cause->why, " because its port %s can do no more",
			 address_format(port->address).text);
	if (server_always_full(facts->m) == LIMIT_LINK_ERRORS ||
	    server_always_full(facts->m) == LIMIT_LINK)
		return CAUSE_WOULD_HELP;
	if (bursts_wait_for_link(facts->m)) {
		TEXT_ADD(cause->why, "; bursts of reads wait for it");
		return CAUSE_POSSIBLE;
	}
	return ruled_out_if(fmax(link->utilisation_most, link->with_replays) <
				    LINK_SATURATED_REFUSING &&
			    !writes_unseen(facts));
}

static enum cause_status describe_link_errors(const struct facts *facts, struct cause *cause)
{
	const struct link_use *link = &facts->m->link;
	double replayed = link_use_busier(link)->replayed;
	double share = ratio(replayed, link->capacity_bytes);

	cause->hop = link->hop;
	TEXT_SET(cause->deployed, "%s replayed", format_percent(share).text);
	TEXT_SET(cause->why, "replays take %s of the link", format_percent(share).text);
	if (replayed == 0 || replayed < LEAST_GAIN * link_use_busier(link)->tlp)
		return CAUSE_RULED_OUT;
	if (server_always_full(facts->m) == LIMIT_LINK)
		return CAUSE_WOULD_HELP;
	return ruled_out_if(link->with_replays < LINK_SATURATED_REFUSING &&
			    !bursts_wait_for_link(facts->m));
}

static enum cause_status describe_completer(const struct facts *facts, struct cause *cause)
{
	const struct measurement *m = facts->m;
	enum limit full = server_always_full(m);

	TEXT_SET(cause->deployed, "%s under load", format_time(m->loaded_s).text);
	if (isnan(m->unloaded_s) || m->round_trip.hides_queue) {
		TEXT_SET(cause->why, "the unloaded round trip is unknown");
		return CAUSE_POSSIBLE;
	}
	if (isnan(m->loaded_s))
		TEXT_SET(cause->why, "no read was answered");
	else
		TEXT_SET(cause->why, "a read takes %s under load and %s alone",
			 format_time(m->loaded_s).text, format_time(m->unloaded_s).text);
	if (!full)
		return ruled_out_if(!host_may_queue(m));
	if (reads_queue(m))
		TEXT_ADD(cause->why, ", and %s accounts for that", limit_name(full));
	return CAUSE_RULED_OUT;
}

/* What more tags, or less time for each, would do. The terms of their derivation share this. */
static enum cause_status weigh_tags(const struct measurement *m, struct cause *cause)
{
	double needed = m->reads.requests_per_s * m->unloaded_s;
	enum limit full = server_always_full(m);

	if (measurement_pool_use(m) < PINNED_SHARE &&
	    direction_idle_share(&m->reads, STALL_NO_TAG) < LEAST_GAIN) {
		TEXT_ADD(cause->why, "; tags were free");
		return CAUSE_RULED_OUT;
	}
	if (reads_queue(m) && (full || pool_is_pinned(m)) && !(m->held > 0 && !host_may_queue(m))) {
		TEXT_ADD(cause->why, "; this rate needs only %s of the %s usable tags",
			 format_number(ceil(needed)).text, format_number(m->usable_tags).text);
		return CAUSE_RULED_OUT;
	}
	if (full || !pool_is_pinned(m) || isnan(needed))
		return CAUSE_POSSIBLE;
	return CAUSE_WOULD_HELP;
}

/* Credits, the core and the engine's issue rate all go by requests, and so do headers. */
static enum cause_status weigh_requests(const struct facts *facts, double link_share,
					struct cause *cause)
{
	const struct measurement *m = facts->m;

	if (fmax(m->reads.issuing, m->writes.issuing) >= ISSUE_SATURATED) {
		TEXT_ADD(cause->why, "; the engine issues in nearly every cycle");
		return CAUSE_WOULD_HELP;
	}
	if (link_share >= LEAST_GAIN &&
	    (is_named(facts, LIMIT_LINK) || is_named(facts, LIMIT_LINK_ERRORS)))
		return server_always_full(m) ? CAUSE_WOULD_HELP : CAUSE_POSSIBLE;
	if (is_named(facts, LIMIT_CREDITS) || is_named(facts, LIMIT_HOST_BACKPRESSURE) ||
	    is_named(facts, LIMIT_ENGINE))
		return CAUSE_POSSIBLE;
	return m->reads.active ? weigh_tags(m, cause) : CAUSE_RULED_OUT;
}

/* The share of the link that twice the request size would save: half of each request's header. */
static double header_saving(const struct facts *facts)
{
	const struct measurement *m = facts->m;
	const struct link_flow *flow = link_use_busier(&m->link);
	double completions = ratio(SPAN(&m->span, COMPLETIONS), SPAN(&m->span, REQUESTS_RETIRED));
	double size = m->reads.payload_per_request, mps = run_device(facts->run)->mps_bytes;

	/* Completions are cut at the MPS however large the read, if it fills them already. */
	if (!m->link.up_is_busier && fmod(size, mps) == 0 && !(completions < size / mps))
		return 0;
	return (1 - or_zero(flow->payload) / flow->tlp) / 2;
}

static enum cause_status describe_request_size(const struct facts *facts, struct cause *cause)
{
	const struct measurement *m = facts->m;
	const struct direction *main = m->reads.request_bytes > 0 ? &m->reads : &m->writes;
	const struct hop *device = run_device(facts->run);
	const struct design *design = &facts->run->contract->design;
	double designed = (double)design->payload_bytes;
	bool by_mps = main == &m->writes || (design->request_limit == REQUEST_LIMIT_MPS &&
					     device->mps_bytes <= device->mrrs_bytes);
	unsigned int limit = by_mps ? device->mps_bytes : device->mrrs_bytes;

	TEXT_SET(cause->declared, "%s", format_size(designed).text);
	TEXT_SET(cause->deployed, "%s", format_size(main->request_bytes).text);
	TEXT_SET(cause->why, "requests carry %s, designed for %s", cause->deployed,
		 cause->declared);
	if (limit && limit < designed) {
		const struct hop *holder =
			by_mps ? path_mps_holder(&facts->run->seen.recording->path) : NULL;

		cause->hop = holder ?: device;
		TEXT_ADD(cause->why, "; %s is %u B", by_mps ? "MPS" : "MRRS", limit);
		TEXT_ADD(cause->why, holder ? ", the most that %s supports" : " at %s",
			 address_format(cause->hop->address).text);
	} else if (facts->run->workload.cut_further) {
		TEXT_ADD(cause->why, "; transfers seem unaligned, or descriptors are among them");
	}
	return weigh_requests(facts, header_saving(facts), cause);
}

static enum cause_status describe_round_trip(const struct facts *facts, struct cause *cause)
{
	double designed = known(facts->run->contract->design.round_trip_ps) / PS_PER_SECOND;

	TEXT_SET(cause->declared, "%s", format_time(designed).text);
	TEXT_SET(cause->deployed, "%s", format_time(facts->m->unloaded_s).text);
	TEXT_SET(cause->why, "the unloaded round trip is %s, designed for %s", cause->deployed,
		 cause->declared);
	/* Whatever else bounds the work in flight also turns over once in a round trip. */
	if (attribution_limit(facts->attribution) == LIMIT_COMPLETION_BUFFER)
		return CAUSE_WOULD_HELP;
	if (is_named(facts, LIMIT_WORK_SUPPLY) || is_named(facts, LIMIT_ENGINE))
		return CAUSE_POSSIBLE;
	return weigh_tags(facts->m, cause);
}

/* Of the pool and the tag space only the lesser counts, and if they are equal, neither alone. */
static enum cause_status weigh_tag_bound(const struct measurement *m, double bound, double other,
					 struct cause *cause)
{
	enum cause_status status;

	if (bound > other)
		return CAUSE_RULED_OUT;
	status = weigh_tags(m, cause);
	return status == CAUSE_WOULD_HELP && !(bound < other) ? CAUSE_POSSIBLE : status;
}

static enum cause_status describe_tag_limit(const struct facts *facts, struct cause *cause)
{
	const struct measurement *m = facts->m;

	TEXT_SET(cause->declared, "%" PRIu64 " tags", facts->run->contract->design.tags);
	TEXT_SET(cause->deployed, "%s enabled", format_number(m->tag_space).text);
	TEXT_SET(cause->why, "config space enables %s tags, for a pool of %.0f",
		 format_number(m->tag_space).text, m->pool_tags);
	if (isnan(m->tag_space) && !isnan(m->usable_tags))
		return CAUSE_RULED_OUT;
	return weigh_tag_bound(m, m->tag_space, m->pool_tags, cause);
}

static enum cause_status describe_tag_pool(const struct facts *facts, struct cause *cause)
{
	const struct measurement *m = facts->m;
	const struct run *run = facts->run;
	uint64_t designed = run->contract->design.tags, built = run->seen.recording->facts.tags;

	TEXT_SET(cause->declared, "%" PRIu64 " tags", designed);
	TEXT_SET(cause->deployed, "%.0f tags", m->pool_tags);
	TEXT_SET(cause->why, "%s of the pool's %" PRIu64 " tags are in use",
		 format_number(m->occupancy_mean).text, built);
	if (m->pool_tags < (double)built)
		TEXT_ADD(cause->why, "; the engine runs out at %.0f", m->pool_tags);
	if (run->derivation.tags_as_designed > designed)
		TEXT_ADD(cause->why, "; the design's own terms need %" PRIu64 ", not its %" PRIu64,
			 run->derivation.tags_as_designed, designed);
	else if (m->pool_tags < (double)designed)
		TEXT_ADD(cause->why, "; the design has %" PRIu64, designed);
	else
		TEXT_ADD(cause->why, "; it is no smaller than designed");
	return weigh_tag_bound(m, m->pool_tags, m->tag_space, cause);
}

/* A stall costs nothing if it is small, or if something else is full and explains the waiting. */
static enum cause_status describe_stall(const struct facts *facts, enum stall stall,
					const char *what, struct cause *cause)
{
	const struct measurement *m = facts->m;
	double share = measurement_idle_share(m, stall);

	TEXT_SET(cause->deployed, "%s of idle cycles", format_percent(share).text);
	TEXT_SET(cause->why, "%s in %s", what, cause->deployed);
	if (writes_unseen(facts) && stall != STALL_NO_BUFFER) {
		TEXT_ADD(cause->why, ", but writes are not tapped");
		return CAUSE_POSSIBLE;
	}
	if (share < LEAST_GAIN)
		return CAUSE_RULED_OUT;
	if (m->link.utilisation >= LINK_SATURATED && server_always_full(m)) {
		TEXT_ADD(cause->why, ", but the link was full");
		return CAUSE_RULED_OUT;
	}
	if (measurement_pool_use(m) >= 1 - LEAST_GAIN) {
		TEXT_ADD(cause->why, ", but the tag pool stayed full");
		return CAUSE_RULED_OUT;
	}
	return CAUSE_POSSIBLE;
}

static enum cause_status describe_host_backpressure(const struct facts *facts, struct cause *cause)
{
	return describe_stall(facts, STALL_HOST, "the PCIe core refused a ready request", cause);
}

static enum cause_status describe_work_supply(const struct facts *facts, struct cause *cause)
{
	TEXT_SET(cause->declared, "%" PRIu64 " transfers at once",
		 facts->run->contract->concurrency);
	return describe_stall(facts, STALL_NO_WORK,
			      facts->m->bus_alone ? "the bus was idle" : "the engine had no work",
			      cause);
}

static enum cause_status describe_credits(const struct facts *facts, struct cause *cause)
{
	enum cause_status status =
		describe_stall(facts, STALL_NO_CREDIT, "requests waited for credits", cause);

	for (enum credit credit = 0; credit < CREDIT_COUNT; credit++) {
		const struct need *need = &facts->run->derivation.credits[credit];

		if (need->applies && need->covered == STATE_OFF)
			TEXT_ADD(cause->why, "; the target needs %" PRIu64 " %s credits, not %.0f",
				 need->required, credit_name(credit), need->available);
	}
	/* A core that keeps its credits to itself shows their lack only by refusing requests. */
	if (status == CAUSE_RULED_OUT && isnan(SPAN(&facts->m->span, CREDIT_WAIT_NPH)) &&
	    measurement_idle_share(facts->m, STALL_HOST) >= STALL_IDLE_SHARE) {
		TEXT_ADD(cause->why,
			 "; but credit waits are not tapped, and the core refuses requests");
		return CAUSE_POSSIBLE;
	}
	return status;
}

static enum cause_status describe_completion_buffer(const struct facts *facts, struct cause *cause)
{
	return describe_stall(facts, STALL_NO_BUFFER, "reads waited for buffer space", cause);
}

static enum cause_status describe_engine(const struct facts *facts, struct cause *cause)
{
	const struct measurement *m = facts->m;
	const char *what = m->bus_alone ? "its port was busy with other beats" :
					  "work waited, lacked nothing and did not issue";
	enum cause_status status = describe_stall(facts, STALL_ENGINE, what, cause);

	if (m->engine_full >= LEAST_GAIN)
		TEXT_ADD(cause->why, "; its queue was full in %s of cycles",
			 format_percent(m->engine_full).text);
	if (m->arriving >= LINK_BUSY)
		TEXT_ADD(cause->why, "; its receive port was busy in %s of cycles",
			 format_percent(m->arriving).text);
	if (is_named(facts, LIMIT_ENGINE) || status != CAUSE_RULED_OUT)
		return status;
	if (is_named(facts, LIMIT_WORK_SUPPLY) && !(m->engine_full < LEAST_GAIN)) {
		TEXT_ADD(cause->why, "; but a full queue of its own can look like a lack of work");
		return CAUSE_POSSIBLE;
	}
	if (host_may_queue(m) && !server_always_full(m) && !(m->arriving < LINK_BUSY)) {
		TEXT_ADD(cause->why, "; but reads may queue for its receive port");
		return CAUSE_POSSIBLE;
	}
	return ruled_out_if(!(fmax(m->reads.issuing, m->writes.issuing) >= ISSUE_SATURATED));
}

static enum cause_status describe_descriptors(const struct facts *facts, struct cause *cause)
{
	const struct span *span = &facts->m->span;
	double data = span_histogram_total(span, PERF_EVIDENCE_READ_SIZE_32) +
		      or_zero(span_histogram_total(span, PERF_EVIDENCE_WRITE_SIZE_32));
	double requests =
		1 - ratio(data, SPAN(span, REQUESTS_ISSUED) + or_zero(SPAN(span, WRITES_ISSUED)));
	double bytes = 1 - ratio(span_useful_bytes(span), span_payload_bytes(span));

	TEXT_SET(cause->deployed, "%s of requests", format_percent(requests).text);
	TEXT_SET(cause->why, "descriptors and status are %s of the requests and %s of the bytes",
		 format_percent(requests).text, format_percent(bytes).text);
	if (fmax(requests, bytes) < LEAST_GAIN)
		return CAUSE_RULED_OUT;
	/* The host and the sink go by bytes, and a descriptor read before its data adds a trip. */
	if (is_named(facts, LIMIT_COMPLETER) || is_named(facts, LIMIT_DEVICE_SINK) ||
	    is_named(facts, LIMIT_COMPLETION_BUFFER) || is_named(facts, LIMIT_WORK_SUPPLY))
		return CAUSE_POSSIBLE;
	return weigh_requests(facts, link_use_overhead(&facts->m->link), cause);
}

#define DESCRIBER(ID, name, ...) [LIMIT_##ID] = describe_##name,

static enum cause_status describe(const struct facts *facts, enum limit limit, struct cause *cause)
{
	static const describe_fn describers[LIMIT_COUNT] = { LIMITS(DESCRIBER) };
	enum perf_evidence_tap tap = limit_table[limit].tap;

	*cause = (struct cause){ .experiment = limit_table[limit].experiment };
	if (limit_table[limit].needs_reads && facts->run->seen.measured &&
	    !facts->m->reads.active) {
		TEXT_SET(cause->why, "the run had no reads");
		return CAUSE_RULED_OUT;
	}
	if (tap != PERF_EVIDENCE_TAP_BASIC && !span_has_tap(&facts->m->span, tap)) {
		TEXT_SET(cause->why, "the %s tap is not connected",
			 tap_table[__builtin_ctz(tap)].name);
		return CAUSE_POSSIBLE;
	}
	return describers[limit](facts, cause);
}

static void describe_named(struct facts facts, enum limit limit, struct cause *cause)
{
	const struct observation *seen = &facts.run->seen;

	facts.m = facts.attribution->shown_by[limit];
	describe(&facts, limit, cause);
	cause->status = CAUSE_NAMED;
	if (facts.m == &seen->slow)
		TEXT_ADD(cause->why, "; that is over the run's slow %s, at %s",
			 format_time(facts.m->seconds).text,
			 format_rate(facts.m->payload_rate).text);
	if (facts.m->stuck_s >= STUCK_S)
		TEXT_ADD(cause->why, "; work waited and none moved for %s on end",
			 format_time(facts.m->stuck_s).text);
}

/* Of an uneven run, a limit is ruled out only if it is so in both parts. */
static void describe_unnamed(struct facts facts, enum limit limit, struct cause *cause)
{
	const struct observation *seen = &facts.run->seen;
	bool slow_is_most = seen->slow.seconds > seen->fast.seconds;
	struct cause lesser = {};

	if (!seen->steadiness.is_even)
		facts.m = slow_is_most ? &seen->slow : &seen->fast;
	cause->status = describe(&facts, limit, cause);
	facts.m = slow_is_most ? &seen->fast : &seen->slow;
	if (cause->status == CAUSE_RULED_OUT &&
	    facts.m->seconds >= LEAST_GAIN * seen->measurement.seconds &&
	    describe(&facts, limit, &lesser) != CAUSE_RULED_OUT) {
		*cause = lesser;
		TEXT_ADD(cause->why, "; that is over %s of the run",
			 format_time(facts.m->seconds).text);
	}
}

void causes_explain(const struct run *run, const struct attribution *attribution,
		    struct cause causes[LIMIT_COUNT])
{
	const struct facts facts = { run, &run->seen.measurement, attribution };
	struct cause *unexplained = &causes[LIMIT_UNEXPLAINED];

	memset(causes, 0, LIMIT_COUNT * sizeof(*causes));
	for (enum limit limit = LIMIT_NONE + 1; limit < LIMIT_UNEXPLAINED; limit++) {
		if (attribution_names(attribution, limit))
			describe_named(facts, limit, &causes[limit]);
		else
			describe_unnamed(facts, limit, &causes[limit]);
		if (attribution->count)
			continue;
		causes[limit].status = CAUSE_POSSIBLE;
		TEXT_SET(causes[limit].why, "the run cannot be judged");
	}
	if (attribution->count)
		inferred_reopen(run, causes);
	unexplained->experiment = limit_table[LIMIT_UNEXPLAINED].experiment;
	unexplained->status = attribution->unexplained_because ? CAUSE_NAMED : CAUSE_RULED_OUT;
	TEXT_SET(unexplained->why, "%s", attribution->unexplained_because ?: "");
}
