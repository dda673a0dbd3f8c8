// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "gate/bottleneck.h"
#include "measure/thresholds.h"

/* A comparison with an absent counter, which is NAN, is false: no rule fires on one. */

bool pool_is_pinned(const struct measurement *m)
{
	return measurement_pool_use(m) >= PINNED_SHARE;
}

static double link_load(const struct measurement *m)
{
	return fmax(m->link.utilisation, m->link.with_replays);
}

/* The share of the time for which completions, replayed ones too, were on the link. */
static double completion_load(const struct measurement *m)
{
	return ratio(m->link.down.tlp + or_zero(m->link.down.replayed), m->link.capacity_bytes);
}

/* A full pool spaces its reads evenly, and then a quiet link delays none of them. */
static double queueing_ratio(const struct measurement *m)
{
	if (pool_is_pinned(m) && link_load(m) < LINK_BUSY && !m->round_trip.may_sleep)
		return QUEUEING_RATIO_EVEN;
	return QUEUEING_RATIO;
}

bool reads_queue(const struct measurement *m)
{
	return m->queue.ratio > queueing_ratio(m);
}

/* A cycle in which completions are held delays each read in flight by that cycle at most. */
bool host_may_queue(const struct measurement *m)
{
	return reads_queue(m) && m->held != 1 &&
	       m->queue.ratio * (1 - or_zero(m->held)) > queueing_ratio(m);
}

bool bursts_wait_for_link(const struct measurement *m)
{
	return m->queue.ratio > WAITING_RATIO && m->queue.swing > 0 &&
	       (completion_load(m) >= LINK_SATURATED * m->queue.serving ||
		completion_load(m) * m->queue.swing >= RUNNER_UP_SHARE * m->queue.length);
}

/*
 * A slight wait can hold a read's tag or space long enough to matter, but not its credit, which
 * came back before. True too if the unloaded round trip is unknown.
 */
static bool reads_may_wait(const struct measurement *m)
{
	bool lacks_credits = direction_idle_share(&m->reads, STALL_NO_CREDIT) >= REFUSED_IDLE_SHARE;

	return !(m->queue.ratio < (lacks_credits ? QUEUEING_RATIO : WAITING_RATIO));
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

static enum limit link_or_errors(double replayed)
{
	return replayed >= REPLAY_SHARE ? LIMIT_LINK_ERRORS : LIMIT_LINK;
}

static double offering_share(const struct direction *way)
{
	return way->active ? way->issuing + way->stall[STALL_HOST] + way->stall[STALL_ENGINE] : 0;
}

enum limit link_behind_refusals(const struct measurement *m)
{
	double offering = fmax(offering_share(&m->reads), offering_share(&m->writes));
	double load = ratio(m->link.up.tlp, m->link.capacity_bytes) / offering;
	double replayed = or_zero(ratio(m->link.up.replayed, m->link.capacity_bytes)) / offering;

	if (load >= LINK_SATURATED_REFUSING)
		return LIMIT_LINK;
	return load + replayed >= LINK_SATURATED_REFUSING ? link_or_errors(replayed) : LIMIT_NONE;
}

/*
 * With no tap on arrivals: a port moves a power of two of bytes in a beat, so data at just
 * such a rate in the cycles that are not held has filled them all.
 */
static bool fills_some_port(const struct measurement *m, double time)
{
	double bytes = SPAN(&m->span, BYTES_RETIRED) / SPAN(&m->span, CYCLES) / (time - m->held);

	return bytes / exp2(ceil(log2(bytes * PORT_FULL))) >= PORT_FULL;
}

/* Whether, for this share of the @time, completions were either coming in or being held back. */
static bool fills_sink(const struct measurement *m, double time)
{
	double data = fmax(or_zero(completion_load(m)), m->arriving);

	if (!(m->held >= SINK_HELD_LEAST * time))
		return false;
	if (isnan(m->arriving) &&
	    (m->held >= SINK_HELD_WITH_QUEUE * time || fills_some_port(m, time)))
		return true;
	return m->held >= SINK_HELD * time || m->held + data >= SINK_AND_DATA * time;
}

enum limit server_always_full(const struct measurement *m)
{
	bool reads_bind = reads_may_wait(m) && !writes_lag(m);

	if (m->held >= PORT_FULL || (m->held >= SINK_HELD && reads_bind))
		return LIMIT_DEVICE_SINK;
	if (fills_link(m, m->link.utilisation))
		return LIMIT_LINK;
	if (m->arriving >= PORT_FULL && reads_bind)
		return LIMIT_ENGINE;
	if (fills_link(m, m->link.with_replays))
		return link_or_errors(m->link.with_replays - m->link.utilisation);
	return LIMIT_NONE;
}

/*
 * A burst that raises occupancy by n queues n reads at its worst. So a queue that is on
 * average as long as the swing of occupancy hardly ever empties.
 */
static double queue_use(const struct queue *queue)
{
	double swing = queue->empties ? 2 * queue->swing : queue->swing;

	if (queue->serving < STANDING_SHARE)
		return queue->serving;
	return queue->length >= STANDING_SHARE * swing ? 1 : queue->length / swing;
}

/* The queue that bursts would leave if each read took only its time in the link and the device. */
static bool bursts_explain_queue(const struct measurement *m)
{
	double load = fmax(or_zero(completion_load(m)), m->arriving) + or_zero(m->held);

	return m->queue.length <= BURST_ALLOWANCE * load * m->queue.swing;
}

/* A sink with time to spare catches up after each pause, so it leaves no standing queue. */
static bool sink_pauses_explain_queue(const struct measurement *m)
{
	return m->held >= SINK_HELD_LEAST && !host_may_queue(m) &&
	       (m->queue.empties || isnan(m->arriving));
}

static enum limit server_in(const struct measurement *m, double time)
{
	double link = completion_load(m) / time;
	double replayed = or_zero(ratio(m->link.down.replayed, m->link.capacity_bytes)) / time;

	if (link >= LINK_SATURATED && !(m->held > m->link.utilisation))
		return link - replayed >= LINK_SATURATED ? LIMIT_LINK : link_or_errors(replayed);
	if (fills_sink(m, time) || sink_pauses_explain_queue(m))
		return LIMIT_DEVICE_SINK;
	if (m->arriving >= SINK_AND_DATA * time)
		return LIMIT_ENGINE;
	return isnan(m->held) ? LIMIT_UNEXPLAINED : LIMIT_COMPLETER;
}

struct server server_of_queue(const struct measurement *m)
{
	struct server server = { LIMIT_NONE, queue_use(&m->queue) };

	if (!reads_queue(m) || writes_lag(m))
		return server;
	server.limit = server_in(m, fmin(m->queue.serving, 1));
	if (server.limit == LIMIT_COMPLETER && server.use < 1 && bursts_explain_queue(m))
		server.limit = LIMIT_NONE;
	return server;
}
