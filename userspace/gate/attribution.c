// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "gate/attribution.h"
#include "measure/thresholds.h"

/* A comparison with an absent counter, which is NAN, is false: no step fires on one. */

enum limit attribution_limit(const struct attribution *attribution)
{
	return attribution->count ? attribution->named[0] : LIMIT_NONE;
}

bool attribution_names(const struct attribution *attribution, enum limit limit)
{
	for (unsigned int i = 0; i < attribution->count; i++)
		if (attribution->named[i] == limit)
			return true;
	return false;
}

static void name(struct attribution *attribution, enum limit limit)
{
	if (attribution_names(attribution, limit) ||
	    attribution_limit(attribution) == LIMIT_UNEXPLAINED)
		return;
	if (!attribution->count)
		attribution->needs_waiver[limit] = true;
	attribution->named[attribution->count++] = limit;
}

/* Has no effect once something is named. */
static void give_up(struct attribution *attribution, const char *because)
{
	if (attribution->count)
		return;
	name(attribution, LIMIT_UNEXPLAINED);
	attribution->unexplained_because = because;
}

bool run_is_pinned(const struct run *run)
{
	return measurement_pool_use(&run->measurement) >= PINNED_SHARE;
}

bool run_is_queueing(const struct run *run)
{
	const struct measurement *m = &run->measurement;
	/* A full pool spaces its reads evenly, and then a quiet link delays none of them. */
	bool is_even = run_is_pinned(run) &&
		       fmax(m->link.utilisation, m->link.with_replays) < LINK_BUSY;

	return m->loaded_s > (is_even ? QUEUEING_RATIO_EVEN : QUEUEING_RATIO) * m->unloaded_s &&
	       m->empty_pool_share < EMPTY_POOL_SHARE;
}

static void name_queue(const struct measurement *m, struct attribution *attribution)
{
	if (isnan(m->held)) {
		give_up(attribution, "reads queue somewhere, and with no tap on held completions "
				     "a slow host looks the same as a slow sink");
		return;
	}
	if (m->held >= SINK_HELD_WITH_QUEUE)
		name(attribution, LIMIT_DEVICE_SINK);
	name(attribution, LIMIT_COMPLETER);
	if (m->held < SINK_HELD_WITH_QUEUE && m->link.utilisation >= LINK_BUSY)
		name(attribution, LIMIT_LINK);
	if (direction_idle_share(&m->reads, STALL_HOST) >= REFUSED_IDLE_SHARE)
		name(attribution, LIMIT_HOST_BACKPRESSURE);
	if (direction_idle_share(&m->reads, STALL_NO_CREDIT) >= REFUSED_IDLE_SHARE)
		name(attribution, LIMIT_CREDITS);
	/* The reads of a few long transfers also queue, behind one another. */
	if (measurement_idle_share(m, STALL_NO_WORK) >= STARVED_IDLE_SHARE &&
	    m->loaded_s < BURST_RATIO * m->unloaded_s)
		name(attribution, LIMIT_WORK_SUPPLY);
}

/* True too if the unloaded round trip is unknown. */
static bool reads_may_wait(const struct measurement *m)
{
	return !(m->loaded_s < WAITING_RATIO * m->unloaded_s);
}

/* Reads lack work while writes do not, so it is the writes that hold the engine up. */
static bool writes_lag(const struct measurement *m)
{
	return direction_idle_share(&m->reads, STALL_NO_WORK) >= STARVED_IDLE_SHARE &&
	       direction_idle_share(&m->writes, STALL_NO_WORK) < STALL_IDLE_SHARE;
}

/*
 * Whether @use of the link is all that it has. DLLPs take an unknown share, so short
 * of LINK_FULL it depends on whether anything waits for the link.
 */
static bool fills_link(const struct measurement *m, double use)
{
	double refused = measurement_idle_share(m, STALL_HOST);

	if (use >= LINK_FULL)
		return true;
	if (!m->link.up_is_busier)
		return use >= LINK_SATURATED && reads_may_wait(m);
	if (refused >= HOST_IDLE_SHARE)
		return use >= LINK_SATURATED_REFUSING;
	return use >= LINK_SATURATED && !(refused < STALL_IDLE_SHARE);
}

static void name_sink_link_or_host(const struct run *run, struct attribution *attribution)
{
	const struct measurement *m = &run->measurement;
	double refused = direction_idle_share(&m->reads, STALL_NO_CREDIT) +
			 direction_idle_share(&m->reads, STALL_HOST);
	double replayed = m->link.with_replays - m->link.utilisation;

	if (m->held >= SINK_FULL || (m->held >= SINK_HELD && reads_may_wait(m) && !writes_lag(m)))
		name(attribution, LIMIT_DEVICE_SINK);
	else if (fills_link(m, m->link.utilisation))
		name(attribution, LIMIT_LINK);
	else if (fills_link(m, m->link.with_replays))
		name(attribution, replayed >= REPLAY_SHARE ? LIMIT_LINK_ERRORS : LIMIT_LINK);
	else if (run_is_queueing(run) && !writes_lag(m) &&
		 (refused < REFUSED_IDLE_SHARE || run_is_pinned(run)))
		name_queue(m, attribution);
	/* What is full has a queue before it, unless the work only just fills it. */
	if (attribution->count && m->reads.active && !run_is_queueing(run) &&
	    measurement_idle_share(m, STALL_NO_WORK) >= STARVED_IDLE_SHARE)
		name(attribution, LIMIT_WORK_SUPPLY);
}

static void name_term(struct attribution *attribution, enum limit limit)
{
	name(attribution, limit);
	attribution->needs_waiver[limit] = true;
}

/* Names the terms of the tag derivation that are worse than designed, worst first. */
static void name_moved_terms(const struct run *run, struct attribution *attribution)
{
	const struct design *design = &run->contract->design;
	const struct measurement *m = &run->measurement;
	double pool = (double)run->recording->facts.tags, tags = (double)design->tags;
	double worse[LIMIT_COUNT] = {
		[LIMIT_REQUEST_SIZE] =
			(double)design->payload_bytes / run->derivation.tag_terms.request_bytes,
		[LIMIT_ROUND_TRIP] =
			ratio(m->unloaded_s * PS_PER_SECOND, (double)design->round_trip_ps),
		[LIMIT_TAG_LIMIT] = fmin(pool, tags) / m->usable_tags,
		[LIMIT_TAG_POOL] = tags / pool,
	};

	for (;;) {
		enum limit worst = LIMIT_NONE;

		for (enum limit limit = 0; limit < LIMIT_COUNT; limit++)
			if (worse[limit] > fmax(TERM_WORSE, worse[worst]))
				worst = limit;
		if (worst == LIMIT_NONE)
			return;
		/* A larger pool buys nothing until the tag space lets it be used. */
		if (worst == LIMIT_TAG_POOL && m->usable_tags < pool)
			name_term(attribution, LIMIT_TAG_LIMIT);
		name_term(attribution, worst);
		worse[worst] = 0;
	}
}

static void name_tag_terms(const struct run *run, struct attribution *attribution)
{
	const struct measurement *m = &run->measurement;
	const struct derivation *derivation = &run->derivation;
	/* More tags in the pool would change nothing while the tag space is smaller still. */
	enum limit bound = m->usable_tags < (double)run->recording->facts.tags ? LIMIT_TAG_LIMIT :
										 LIMIT_TAG_POOL;
	unsigned int before = attribution->count;

	if (isnan(m->unloaded_s)) {
		give_up(attribution, "the tags are in use, but without the unloaded round trip a "
				     "small pool looks the same as a slow host");
		return;
	}
	if (run->target == TARGET_MISSED && derivation->tag_margin >= POOL_AMPLE - 1) {
		give_up(attribution, "the tags are in use, yet they should carry twice the target");
		return;
	}
	if (derivation->tags_as_designed > run->contract->design.tags)
		name_term(attribution, bound);
	name_moved_terms(run, attribution);
	if (attribution->count == before)
		name_term(attribution, bound);
}

/* The core also refuses requests while the link is busy. */
static void name_host(const struct measurement *m, struct attribution *attribution)
{
	name(attribution, LIMIT_HOST_BACKPRESSURE);
	if (m->link.utilisation >= LINK_BUSY)
		name(attribution, LIMIT_LINK);
	else if (m->link.with_replays >= LINK_BUSY)
		name(attribution, LIMIT_LINK_ERRORS);
}

static void name_stall(const struct run *run, enum stall stall, struct attribution *attribution)
{
	if (stall == STALL_NO_TAG)
		name_tag_terms(run, attribution);
	else if (stall == STALL_NO_CREDIT)
		name(attribution, LIMIT_CREDITS);
	else if (stall == STALL_NO_BUFFER)
		name(attribution, LIMIT_COMPLETION_BUFFER);
	else if (run_writes_unseen(run))
		give_up(attribution, "reads lack work, but untapped writes may be holding it up");
	else
		name(attribution, LIMIT_WORK_SUPPLY);
}

/* The largest stall but the host's and @except, and its share of the idle cycles. */
static enum stall largest_stall(const struct measurement *m, enum stall except, double *share)
{
	enum stall largest = STALL_COUNT;

	*share = 0;
	for (enum stall stall = 0; stall < STALL_COUNT; stall++)
		if (stall != STALL_HOST && stall != except &&
		    measurement_idle_share(m, stall) > *share) {
			*share = measurement_idle_share(m, stall);
			largest = stall;
		}
	return largest;
}

static void name_by_stalls(const struct run *run, struct attribution *attribution)
{
	const struct measurement *m = &run->measurement;
	double refused = measurement_idle_share(m, STALL_HOST), share, second_share;
	enum stall first = largest_stall(m, STALL_COUNT, &share);
	enum stall second = largest_stall(m, first, &second_share);

	if (fmax(m->reads.issuing, m->writes.issuing) >= ISSUE_SATURATED) {
		/* An engine that issues in every cycle can go faster only with larger requests. */
		name(attribution, LIMIT_REQUEST_SIZE);
	} else if (refused >= HOST_IDLE_SHARE && share < HOST_IDLE_SHARE) {
		name_host(m, attribution);
		if (share >= STALL_IDLE_SHARE)
			name_stall(run, first, attribution);
	} else if (share >= STALL_IDLE_SHARE) {
		name_stall(run, first, attribution);
		if (second_share >= RUNNER_UP_SHARE * share)
			name_stall(run, second, attribution);
	}
	/* Any burst waits for the core, so lesser host stalls come after all others. */
	if (refused >= HOST_LESSER_IDLE_SHARE)
		name_host(m, attribution);
}

/* A pool can be nearly full by chance, with something unseen setting the pace. */
static bool reads_stall(const struct measurement *m)
{
	double share = 0;

	for (enum stall stall = 0; stall < STALL_COUNT; stall++)
		share += or_zero(direction_idle_share(&m->reads, stall));
	return share >= STALL_IDLE_SHARE;
}

void attribution_make(const struct run *run, struct attribution *attribution)
{
	*attribution = (struct attribution){};
	name_sink_link_or_host(run, attribution);
	if (attribution->count)
		return;
	if (run_is_pinned(run) && reads_stall(&run->measurement))
		name_tag_terms(run, attribution);
	else
		name_by_stalls(run, attribution);
	give_up(attribution, "the engine idles, and no tapped resource is full or stalling it");
}
