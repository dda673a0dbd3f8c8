// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "gate/attribution.h"
#include "gate/bottleneck.h"
#include "gate/stalls.h"
#include "measure/thresholds.h"
#include "pcie/sizing.h"

/* A comparison with an absent counter, which is NAN, is false: no step fires on one. */

struct inquiry {
	const struct measurement *m;
	const struct contract *contract; /* all zeros if there is none */
	double need; /* the target over the rate */
	struct attribution *found;
};

enum limit attribution_limit(const struct attribution *attribution)
{
	return attribution->count ? attribution->named[0] : LIMIT_NONE;
}

bool attribution_names(const struct attribution *attribution, enum limit limit)
{
	return attribution->shown_by[limit];
}

static void name(const struct inquiry *inquiry, enum limit limit)
{
	struct attribution *found = inquiry->found;

	if (attribution_names(found, limit) || attribution_limit(found) == LIMIT_UNEXPLAINED)
		return;
	if (!found->count)
		found->needs_waiver[limit] = true;
	found->shown_by[limit] = inquiry->m;
	found->named[found->count++] = limit;
}

/* For a limit that would miss the target by itself. */
static void name_term(const struct inquiry *inquiry, enum limit limit)
{
	name(inquiry, limit);
	inquiry->found->needs_waiver[limit] = true;
}

/* Has no effect once something is named. */
static void give_up(const struct inquiry *inquiry, const char *because)
{
	if (inquiry->found->count)
		return;
	name(inquiry, LIMIT_UNEXPLAINED);
	inquiry->found->unexplained_because = because;
}

/* The design's size over the deployed one, split into what the data reads and descriptors cost. */
static void weigh_sizes(const struct inquiry *inquiry, double worse[LIMIT_COUNT])
{
	const struct direction *reads = &inquiry->m->reads;
	double designed = (double)inquiry->contract->design.payload_bytes;
	double brought = contract_bytes_per_request(inquiry->contract, reads);

	worse[LIMIT_REQUEST_SIZE] = designed / reads->request_bytes;
	worse[LIMIT_DESCRIPTORS] = fmin(designed, reads->request_bytes) / brought;
}

/* Names the terms of the tag derivation that are worse than designed, worst first. */
static void name_moved_terms(const struct inquiry *inquiry)
{
	const struct design *design = &inquiry->contract->design;
	const struct measurement *m = inquiry->m;
	double tags = (double)design->tags;
	double worse[LIMIT_COUNT] = {
		[LIMIT_ROUND_TRIP] =
			ratio(m->unloaded_s * PS_PER_SECOND, (double)design->round_trip_ps),
		[LIMIT_TAG_LIMIT] = fmin(m->pool_tags, tags) / m->usable_tags,
		[LIMIT_TAG_POOL] = tags / m->pool_tags,
	};

	weigh_sizes(inquiry, worse);
	for (;;) {
		enum limit worst = LIMIT_NONE;

		for (enum limit limit = 0; limit < LIMIT_COUNT; limit++)
			if (worse[limit] > fmax(TERM_WORSE, worse[worst]))
				worst = limit;
		if (worst == LIMIT_NONE)
			return;
		/* A larger pool buys nothing until the tag space lets it be used. */
		if (worst == LIMIT_TAG_POOL && m->usable_tags < m->pool_tags)
			name_term(inquiry, LIMIT_TAG_LIMIT);
		name_term(inquiry, worst);
		worse[worst] = 0;
	}
}

/* Gives up, and returns false, if the full pool cannot be blamed. */
static bool may_blame_pool(const struct inquiry *inquiry)
{
	const struct measurement *m = inquiry->m;
	double designed_s = known(inquiry->contract->design.round_trip_ps) / PS_PER_SECOND;
	double in_transit = m->reads.requests_per_s * m->unloaded_s;

	if (isnan(m->unloaded_s))
		give_up(inquiry,
			"the tags are in use, but without the unloaded round trip a small pool looks the same as a slow host");
	else if (m->round_trip.hides_queue && m->unloaded_s > TERM_WORSE * designed_s)
		give_up(inquiry,
			"link power saving slowed every read of the probe, so a long round trip looks the same as a slow host; probe with it off");
	else if (inquiry->need > 1 && m->usable_tags >= POOL_AMPLE * inquiry->need * in_transit)
		give_up(inquiry, "the tags are in use, yet they should carry twice the target");
	else
		return true;
	return false;
}

static void name_tag_terms(const struct inquiry *inquiry)
{
	const struct measurement *m = inquiry->m;
	/* More tags in the pool would change nothing while the tag space is smaller still. */
	enum limit bound = m->usable_tags < m->pool_tags ? LIMIT_TAG_LIMIT : LIMIT_TAG_POOL;
	unsigned int before = inquiry->found->count;

	if (!may_blame_pool(inquiry))
		return;
	if (contract_tags_as_designed(inquiry->contract) > inquiry->contract->design.tags)
		name_term(inquiry, bound);
	name_moved_terms(inquiry);
	if (inquiry->found->count == before)
		name_term(inquiry, bound);
}

/* Descriptors come before a link that is as designed, if it meets the target without them. */
static void name_link(const struct inquiry *inquiry)
{
	const struct link_use *link = &inquiry->m->link;
	double room = 1 / (1 - link_use_overhead(link));

	if (inquiry->contract->basis != BASIS_USEFUL || !(room > TERM_WORSE)) {
		name(inquiry, LIMIT_LINK);
		return;
	}
	if (inquiry->need > 1 && room >= inquiry->need &&
	    !(link_capacity(link->hop->link) < link_capacity(inquiry->contract->design.link)))
		name(inquiry, LIMIT_DESCRIPTORS);
	name(inquiry, LIMIT_LINK);
	name(inquiry, LIMIT_DESCRIPTORS);
}

static void name_server(const struct inquiry *inquiry, enum limit server)
{
	if (server == LIMIT_LINK)
		name_link(inquiry);
	else if (server == LIMIT_UNEXPLAINED)
		give_up(inquiry,
			"reads queue somewhere, and with no tap on held completions a slow host looks the same as a slow sink");
	else
		name(inquiry, server);
}

/* The core also refuses requests while the link is busy. */
static void name_host(const struct inquiry *inquiry)
{
	enum limit link = link_behind_refusals(inquiry->m);

	if (link) {
		name_server(inquiry, link);
		return;
	}
	name(inquiry, LIMIT_HOST_BACKPRESSURE);
	if (inquiry->m->link.utilisation >= LINK_BUSY)
		name(inquiry, LIMIT_LINK);
	else if (inquiry->m->link.with_replays >= LINK_BUSY)
		name(inquiry, LIMIT_LINK_ERRORS);
}

static void name_stall(const struct inquiry *inquiry, enum stall stall)
{
	if (stall == STALL_NO_TAG)
		name_tag_terms(inquiry);
	else if (stall == STALL_NO_CREDIT)
		name(inquiry, LIMIT_CREDITS);
	else if (stall == STALL_NO_BUFFER)
		name(inquiry, LIMIT_COMPLETION_BUFFER);
	else if (stall == STALL_HOST)
		name_host(inquiry);
	else if (stall == STALL_ENGINE)
		name(inquiry, LIMIT_ENGINE);
	else if (contract_writes_unseen(inquiry->contract, inquiry->m))
		give_up(inquiry, "reads lack work, but untapped writes may be holding it up");
	else
		name(inquiry, LIMIT_WORK_SUPPLY);
}

static void name_by_stalls(const struct inquiry *inquiry, unsigned int except, double least)
{
	const struct measurement *m = inquiry->m;
	enum stall first = stall_leading(m, inquiry->need, except, least), second;

	if (first == STALL_COUNT)
		return;
	name_stall(inquiry, first);
	/* Any burst waits for the core, so refusals are held to a bar of their own. */
	second = stall_largest(m, except | BIT(STALL_HOST) | BIT(first),
			       fmax(RUNNER_UP_SHARE * stall_share(m, first), least));
	if (second != STALL_COUNT)
		name_stall(inquiry, second);
	if (stall_share(m, STALL_HOST) >= HOST_LESSER_IDLE_SHARE)
		name_host(inquiry);
	if (engine_runs_dry(m))
		name_stall(inquiry, STALL_NO_WORK);
}

/* Credits come back before their read does, unless the host holds them until it has served it. */
static bool host_holds_credits(const struct measurement *m)
{
	double credits = SPAN(&m->span, CREDITS_NPH);

	if (!(credits > 0))
		return m->queue.ratio >= POOL_AMPLE;
	return credits >= m->reads.requests_per_s * m->unloaded_s &&
	       m->queue.length >= PINNED_SHARE * credits - 1;
}

/* Reads may wait inside the core for its credits or its port, and then the host is not slow. */
static bool queue_is_in_core(const struct measurement *m)
{
	double credit = direction_idle_share(&m->reads, STALL_NO_CREDIT);
	double host = direction_idle_share(&m->reads, STALL_HOST);

	return credit + host >= REFUSED_IDLE_SHARE && !pool_is_pinned(m) &&
	       !(credit > host && host_holds_credits(m));
}

static void name_standing_queue(const struct inquiry *inquiry, enum limit server)
{
	const struct measurement *m = inquiry->m;

	name_server(inquiry, server);
	if (server != LIMIT_COMPLETER)
		return;
	if (m->held >= SINK_HELD_WITH_QUEUE)
		name(inquiry, LIMIT_DEVICE_SINK);
	else if (m->link.utilisation >= LINK_BUSY)
		name(inquiry, LIMIT_LINK);
	if (direction_idle_share(&m->reads, STALL_HOST) >= REFUSED_IDLE_SHARE)
		name(inquiry, LIMIT_HOST_BACKPRESSURE);
	if (direction_idle_share(&m->reads, STALL_NO_CREDIT) >= REFUSED_IDLE_SHARE)
		name(inquiry, LIMIT_CREDITS);
}

/*
 * Between bursts the server has nothing to do, and what makes those gaps is the limit. The
 * server is one too if it would miss the target with no gaps at all.
 */
static void name_bursts(const struct inquiry *inquiry, struct server server)
{
	bool too_slow = server.limit != LIMIT_UNEXPLAINED && server.use * inquiry->need > 1;

	if (too_slow && inquiry->m->queue.serving >= SERVER_FIRST_SHARE)
		name_server(inquiry, server.limit);
	/* While reads queue, tags and buffer run out because of the server. */
	name_by_stalls(inquiry, BIT(STALL_NO_TAG) | BIT(STALL_NO_BUFFER), LEAST_GAIN);
	if (too_slow || !inquiry->found->count)
		name_server(inquiry, server.limit);
	inquiry->found->needs_waiver[server.limit] |= too_slow;
}

/* A pool can be nearly full by chance, with the engine setting the pace. */
static bool reads_stall(const struct measurement *m)
{
	return 1 - direction_idle_share(&m->reads, STALL_ENGINE) >= STALL_IDLE_SHARE;
}

static void inquire(const struct inquiry *inquiry)
{
	const struct measurement *m = inquiry->m;
	enum limit full = server_always_full(m);
	struct server server = server_of_queue(m);

	if (full) {
		name_server(inquiry, full);
		/* What is full has a queue before it, unless the work only just fills it. */
		if (m->reads.active && !reads_queue(m) &&
		    stall_share(m, STALL_NO_WORK) >= STARVED_IDLE_SHARE)
			name(inquiry, LIMIT_WORK_SUPPLY);
	} else if (server.limit && server.use < 1) {
		name_bursts(inquiry, server);
	} else if (server.limit && (server.limit != LIMIT_COMPLETER || !queue_is_in_core(m))) {
		name_standing_queue(inquiry, server.limit);
	} else if (pool_is_pinned(m) && reads_stall(m)) {
		name_tag_terms(inquiry);
	} else if (fmax(m->reads.issuing, m->writes.issuing) >= ISSUE_SATURATED) {
		/* An engine that issues in every cycle needs larger requests, or a faster clock. */
		name(inquiry, LIMIT_REQUEST_SIZE);
		name(inquiry, LIMIT_ENGINE);
	} else {
		name_by_stalls(inquiry, 0, STALL_IDLE_SHARE);
	}
	give_up(inquiry, "no tapped resource is full, and no one stall holds the engine up");
}

void attribute_measurement(const struct measurement *m, const struct contract *contract,
			   struct attribution *attribution)
{
	static const struct contract none = { .read_share = 1 };
	const struct inquiry inquiry = {
		.m = m,
		.contract = contract ?: &none,
		.need = contract ? contract_need(contract, m) : NAN,
		.found = attribution,
	};

	*attribution = (struct attribution){};
	inquire(&inquiry);
}

/* Adds what limits @part, if that is known. */
static void attribute_part(const struct measurement *part, const struct contract *contract,
			   struct attribution *attribution)
{
	const struct inquiry inquiry = { .m = part, .found = attribution };
	struct attribution found;

	attribute_measurement(part, contract, &found);
	for (unsigned int i = 0; i < found.count && !found.unexplained_because; i++) {
		name(&inquiry, found.named[i]);
		attribution->needs_waiver[found.named[i]] |= found.needs_waiver[found.named[i]];
	}
}

static bool falls_short(const struct contract *contract, const struct measurement *m)
{
	return contract_need(contract, m) * TARGET_SHARE > 1;
}

static bool ends_slow(const struct observation *seen)
{
	struct rate rate = observation_rate(seen, span_payload_bytes);

	return rate.sustained < rate.mean;
}

/*
 * Means over a run that changes describe neither of its states. So its slow windows are
 * looked at apart, after the others if those fall short as well.
 */
void attribute(const struct observation *seen, const struct contract *contract,
	       struct attribution *attribution)
{
	const struct measurement *whole = &seen->measurement, *fast = &seen->fast;

	*attribution = (struct attribution){};
	if (contract && !seen->steadiness.is_even) {
		bool fast_leads = falls_short(contract, fast) &&
				  fast->seconds >= FAST_PART_SHARE * whole->seconds;
		bool slow_matters = falls_short(contract, &seen->slow) &&
				    (falls_short(contract, whole) || ends_slow(seen));

		if (slow_matters && !fast_leads)
			attribute_part(&seen->slow, contract, attribution);
		if (falls_short(contract, fast) || !slow_matters)
			attribute_part(fast, contract, attribution);
		if (slow_matters)
			attribute_part(&seen->slow, contract, attribution);
	}
	if (!attribution->count)
		attribute_measurement(whole, contract, attribution);
}
