// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "gate/causes.h"
#include "measure/thresholds.h"

/* Each of these describes one limit, and returns whether the evidence excludes it. */
typedef bool describe_fn(const struct run *run, struct cause *cause);

const char *cause_status_name(enum cause_status status)
{
	static const char *const names[] = { "named", "ruled out", "not ruled out" };

	return names[status];
}

static bool untapped(struct cause *cause, const char *what)
{
	TEXT_SET(cause->why, "%s not tapped", what);
	return false;
}

static bool describe_sink(const struct run *run, struct cause *cause)
{
	double held = run->measurement.held;

	if (isnan(held))
		return untapped(cause, "held completions are");
	TEXT_SET(cause->deployed, "held in %s of cycles", format_percent(held).text);
	TEXT_SET(cause->why, "the device held completions back in %s of cycles",
		 format_percent(held).text);
	return held < SINK_HELD_WITH_QUEUE;
}

static bool describe_link(const struct run *run, struct cause *cause)
{
	const struct link_use *link = &run->measurement.link;
	const struct hop *hop = link->hop, *port;

	TEXT_SET(cause->declared, "%s", link_format(run->contract->design.link).text);
	if (!hop) {
		bool none = run_device(run)->type == HOP_INTEGRATED;

		TEXT_SET(cause->why, none ? "the device has no link" : "the link is unknown");
		return none;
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
	port = path_link_holder(&run->recording->path, hop);
	if (port)
		TEXT_ADD(cause->why, " because its port %s can do no more",
			 address_format(port->address).text);
	return link->utilisation_most < LINK_SATURATED && !run_writes_unseen(run);
}

static bool describe_link_errors(const struct run *run, struct cause *cause)
{
	const struct link_use *link = &run->measurement.link;
	double replayed = link_use_busier(link)->replayed;
	double share = ratio(replayed, link->capacity_bytes);

	if (isnan(replayed))
		return untapped(cause, "replays are");
	cause->hop = link->hop;
	TEXT_SET(cause->deployed, "%s replayed", format_percent(share).text);
	TEXT_SET(cause->why, "replays take %s of the link", format_percent(share).text);
	return replayed == 0 || share < 1 - LINK_SATURATED || link->with_replays < LINK_SATURATED;
}

static bool describe_completer(const struct run *run, struct cause *cause)
{
	const struct measurement *m = &run->measurement;

	TEXT_SET(cause->deployed, "%s under load", format_time(m->loaded_s).text);
	if (isnan(m->unloaded_s)) {
		TEXT_SET(cause->why, "the unloaded round trip is unknown");
		return false;
	}
	TEXT_SET(cause->why, "a read takes %s under load and %s alone",
		 format_time(m->loaded_s).text, format_time(m->unloaded_s).text);
	if (!run_is_queueing(run))
		return true;
	if (m->held >= SINK_HELD ||
	    fmax(m->link.utilisation, m->link.with_replays) >= LINK_SATURATED) {
		TEXT_ADD(cause->why, ", and a full %s accounts for that",
			 m->held >= SINK_HELD ? "sink" : "link");
		return true;
	}
	return false;
}

/* The terms of the tag derivation matter only while the tags are what is short. */
static bool tags_are_not_short(const struct run *run, struct cause *cause)
{
	const struct measurement *m = &run->measurement;
	double needed = m->reads.requests_per_s * m->unloaded_s;

	if (needed < PINNED_SHARE * m->usable_tags / QUEUEING_RATIO) {
		TEXT_ADD(cause->why, "; this rate needs only %s of the %s usable tags",
			 format_number(ceil(needed)).text, format_number(m->usable_tags).text);
		return true;
	}
	if (measurement_pool_use(m) < PINNED_SHARE &&
	    direction_idle_share(&m->reads, STALL_NO_TAG) < STALL_IDLE_SHARE) {
		TEXT_ADD(cause->why, "; tags were free");
		return true;
	}
	return false;
}

static bool describe_request_size(const struct run *run, struct cause *cause)
{
	const struct measurement *m = &run->measurement;
	const struct direction *main = m->reads.active ? &m->reads : &m->writes;
	const struct hop *device = run_device(run);
	const struct design *design = &run->contract->design;
	double designed = (double)design->payload_bytes, size = main->payload_per_request;
	bool by_mps = !m->reads.active || (design->request_limit == REQUEST_LIMIT_MPS &&
					   device->mps_bytes <= device->mrrs_bytes);
	unsigned int limit = by_mps ? device->mps_bytes : device->mrrs_bytes;

	TEXT_SET(cause->declared, "%s", format_size(designed).text);
	TEXT_SET(cause->deployed, "%s", format_size(size).text);
	TEXT_SET(cause->why, "requests carry %s, designed for %s", cause->deployed,
		 cause->declared);
	if (limit && limit < designed) {
		const struct hop *holder = by_mps ? path_mps_holder(&run->recording->path) : NULL;

		cause->hop = holder ?: device;
		TEXT_ADD(cause->why, "; %s is %u B", by_mps ? "MPS" : "MRRS", limit);
		TEXT_ADD(cause->why, holder ? ", the most that %s supports" : " at %s",
			 address_format(cause->hop->address).text);
	}
	if (fmax(m->reads.issuing, m->writes.issuing) >= ISSUE_SATURATED) {
		TEXT_ADD(cause->why, "; the engine issues in nearly every cycle");
		return false;
	}
	return size * TERM_WORSE >= designed || (m->reads.active && tags_are_not_short(run, cause));
}

static bool describe_round_trip(const struct run *run, struct cause *cause)
{
	uint64_t designed_ps = run->contract->design.round_trip_ps;
	double designed = designed_ps ? (double)designed_ps / PS_PER_SECOND : NAN;
	double unloaded = run->measurement.unloaded_s;

	TEXT_SET(cause->declared, "%s", format_time(designed).text);
	TEXT_SET(cause->deployed, "%s", format_time(unloaded).text);
	TEXT_SET(cause->why, "the unloaded round trip is %s, designed for %s", cause->deployed,
		 cause->declared);
	return unloaded <= TERM_WORSE * designed || tags_are_not_short(run, cause);
}

static bool describe_tag_limit(const struct run *run, struct cause *cause)
{
	unsigned int space = hop_tag_limit(run_device(run));
	uint64_t pool = run->recording->facts.tags;

	TEXT_SET(cause->declared, "%" PRIu64 " tags", run->contract->design.tags);
	TEXT_SET(cause->deployed, "%s enabled", format_number(space ? space : NAN).text);
	TEXT_SET(cause->why, "config space enables %s tags, for a pool of %" PRIu64,
		 format_number(space ? space : NAN).text, pool);
	return run->measurement.usable_tags >= (double)pool || tags_are_not_short(run, cause);
}

static bool describe_tag_pool(const struct run *run, struct cause *cause)
{
	const struct measurement *m = &run->measurement;
	uint64_t designed = run->contract->design.tags, pool = run->recording->facts.tags;

	TEXT_SET(cause->declared, "%" PRIu64 " tags", designed);
	TEXT_SET(cause->deployed, "%" PRIu64 " tags", pool);
	TEXT_SET(cause->why, "%s of the pool's %" PRIu64 " tags are in use",
		 format_number(m->occupancy_mean).text, pool);
	if (run->derivation.tags_as_designed > designed) {
		TEXT_ADD(cause->why, "; the design's own terms need %" PRIu64 ", not its %" PRIu64,
			 run->derivation.tags_as_designed, designed);
	} else if (pool < designed) {
		TEXT_ADD(cause->why, "; the design has %" PRIu64, designed);
	} else {
		TEXT_ADD(cause->why, "; it is no smaller than designed");
		return true;
	}
	return tags_are_not_short(run, cause);
}

/* A stall is excluded if it is small, or if something else is full and explains the waiting. */
static bool describe_stall(const struct run *run, enum stall stall, const char *what,
			   struct cause *cause)
{
	double share = measurement_idle_share(&run->measurement, stall);

	TEXT_SET(cause->deployed, "%s of idle cycles", format_percent(share).text);
	TEXT_SET(cause->why, "%s in %s", what, cause->deployed);
	if (run_writes_unseen(run) && stall != STALL_NO_BUFFER) {
		TEXT_ADD(cause->why, ", but writes are not tapped");
		return false;
	}
	if (share < STALL_IDLE_SHARE)
		return true;
	if (run->measurement.link.utilisation >= LINK_SATURATED || run_is_pinned(run)) {
		TEXT_ADD(cause->why, ", but the %s full",
			 run_is_pinned(run) ? "tag pool stayed" : "link was");
		return true;
	}
	return false;
}

static bool describe_host(const struct run *run, struct cause *cause)
{
	return describe_stall(run, STALL_HOST, "the PCIe core refused a ready request", cause);
}

static bool describe_work_supply(const struct run *run, struct cause *cause)
{
	TEXT_SET(cause->declared, "%" PRIu64 " transfers at once", run->contract->concurrency);
	return describe_stall(run, STALL_NO_WORK, "the engine had no work", cause);
}

static bool describe_credits(const struct run *run, struct cause *cause)
{
	bool excluded = describe_stall(run, STALL_NO_CREDIT, "requests waited for credits", cause);

	for (enum credit credit = 0; credit < CREDIT_COUNT; credit++) {
		const struct need *need = &run->derivation.credits[credit];

		if (need->applies && need->covered == STATE_OFF)
			TEXT_ADD(cause->why, "; the target needs %" PRIu64 " %s credits, not %.0f",
				 need->required, credit_name(credit), need->available);
	}
	/* A core that keeps its credits to itself shows their lack only by refusing requests. */
	if (excluded && isnan(SPAN(run_span(run), CREDIT_WAIT_NPH)) &&
	    measurement_idle_share(&run->measurement, STALL_HOST) >= STALL_IDLE_SHARE) {
		TEXT_ADD(cause->why,
			 "; but credit waits are not tapped, and the core refuses requests");
		return false;
	}
	return excluded;
}

static bool describe_buffer(const struct run *run, struct cause *cause)
{
	if (isnan(run->measurement.reads.stall[STALL_NO_BUFFER]))
		return untapped(cause, "completion buffer stalls are");
	return describe_stall(run, STALL_NO_BUFFER, "reads waited for buffer space", cause);
}

static const struct {
	describe_fn *describe;
	bool reads_only;
	const char *experiment;
} limits[LIMIT_COUNT] = {
	[LIMIT_DEVICE_SINK] = { describe_sink, true,
				"discard the data inside the device: the rate should rise" },
	[LIMIT_LINK] = { describe_link, false,
			 "run on a faster or wider link: the rate should rise with it" },
	[LIMIT_LINK_ERRORS] = { describe_link_errors, false,
				"change the slot or cable: replays should fall and the rate rise" },
	[LIMIT_COMPLETER] = { describe_completer, true,
			      "read from faster or nearer memory: the rate should rise" },
	[LIMIT_REQUEST_SIZE] = { describe_request_size, false,
				 "double the request size: the rate should rise with it" },
	[LIMIT_ROUND_TRIP] = { describe_round_trip, true,
			       "move the card nearer to the memory that it reads: the rate should "
			       "rise as the round trip falls" },
	[LIMIT_TAG_LIMIT] = { describe_tag_limit, true,
			      "enable Extended or 10-bit tags: the rate should rise with them" },
	[LIMIT_TAG_POOL] = { describe_tag_pool, true,
			     "double the tag pool: the rate should rise with it" },
	[LIMIT_HOST_BACKPRESSURE] = { describe_host, false,
				      "double the request size, so that the core takes half as many: "
				      "the rate should rise" },
	[LIMIT_WORK_SUPPLY] = { describe_work_supply, false,
				"double the work kept queued: the rate should rise with it" },
	[LIMIT_CREDITS] = { describe_credits, false,
			    "use a port that advertises more credits: the rate should rise" },
	[LIMIT_COMPLETION_BUFFER] = { describe_buffer, true,
				      "double the completion buffer: the rate should rise" },
	[LIMIT_UNEXPLAINED] = { NULL, false,
				"run a load sweep, with a probe and every tap connected; if nothing "
				"saturates, look inside the engine" },
};

static void explain(const struct run *run, const struct attribution *attribution, enum limit limit,
		    struct cause *cause)
{
	bool excluded = true;

	cause->experiment = limits[limit].experiment;
	if (!limits[limit].describe)
		TEXT_SET(cause->why, "%s", attribution->unexplained_because ?: "");
	else if (limits[limit].reads_only && run->measured && !run->measurement.reads.active)
		TEXT_SET(cause->why, "the run had no reads");
	else
		excluded = limits[limit].describe(run, cause);

	if (attribution_names(attribution, limit)) {
		cause->status = CAUSE_NAMED;
	} else if (!attribution->count && limits[limit].describe) {
		cause->status = CAUSE_POSSIBLE;
		TEXT_SET(cause->why, "the run cannot be judged");
	} else {
		cause->status = excluded ? CAUSE_RULED_OUT : CAUSE_POSSIBLE;
	}
}

void causes_explain(const struct run *run, const struct attribution *attribution,
		    struct cause causes[LIMIT_COUNT])
{
	memset(causes, 0, LIMIT_COUNT * sizeof(*causes));
	for (enum limit limit = LIMIT_NONE + 1; limit < LIMIT_COUNT; limit++)
		explain(run, attribution, limit, &causes[limit]);
}
