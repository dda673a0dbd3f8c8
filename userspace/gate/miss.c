// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "gate/bottleneck.h"
#include "gate/miss.h"
#include "measure/thresholds.h"

static const struct target_result *if_missed(const struct run *run, const char *key)
{
	const struct target_result *result = run_target(run, key);

	return result && result->status == TARGET_MISSED ? result : NULL;
}

/* How many of the rates are missed, or may not be kept up. */
static unsigned int count_short_rates(const struct run *run)
{
	unsigned int count = 0;

	for (unsigned int i = 0; i < run->target_count; i++)
		count += run->targets[i].target.sense == AT_LEAST && run->targets[i].target.key &&
			 run_target_status(run, &run->targets[i]) >= TARGET_NOT_SUSTAINED;
	return count;
}

static void name(struct attribution *attribution, enum limit limit, const struct measurement *m,
		 bool needs_waiver)
{
	attribution->needs_waiver[limit] |= needs_waiver;
	if (attribution_names(attribution, limit))
		return;
	attribution->shown_by[limit] = m;
	attribution->named[attribution->count++] = limit;
}

static void give_up(struct attribution *attribution, const struct measurement *m,
		    const char *because)
{
	name(attribution, LIMIT_UNEXPLAINED, m, true);
	if (!attribution->unexplained_because)
		attribution->unexplained_because = because;
}

static void hide_reads(struct measurement *m)
{
	struct link_use *link = &m->link;

	m->reads.active = false;
	m->reads.issuing = 0;
	m->occupancy_mean = 0;
	m->held = 0;
	m->arriving = 0;
	m->queue = (struct queue){ NAN, NAN, NAN, NAN, false };
	link->up_is_busier = true;
	link->utilisation = ratio(link->up.tlp, link->capacity_bytes);
	link->with_replays = ratio(link->up.tlp + link->up.replayed, link->capacity_bytes);
}

/*
 * Where only one direction falls short, and it never lacks work, it is not waiting for the other
 * in a shared queue. Then what holds the other up is not its limit.
 */
static bool take_direction(const struct run *run, struct measurement *m)
{
	bool reads = if_missed(run, "read_rate"), writes = if_missed(run, "write_rate");

	*m = run->seen.measurement;
	if (reads == writes || count_short_rates(run) > 1 || !run->seen.steadiness.is_even ||
	    !m->reads.active || !m->writes.active ||
	    !(direction_idle_share(reads ? &m->reads : &m->writes, STALL_NO_WORK) <
	      STALL_IDLE_SHARE))
		return false;
	if (writes) {
		hide_reads(m);
	} else {
		m->writes.active = false;
		m->writes.issuing = 0;
	}
	return true;
}

static void attribute_rates(const struct run *run, struct miss *miss,
			    struct attribution *attribution)
{
	if (take_direction(run, &miss->direction))
		attribute_measurement(&miss->direction, run->contract, attribution);
	else
		attribute(&run->seen, run->contract, attribution);
}

struct excess {
	enum figure_id figure;
	double least, transfer_bytes;
};

static bool is_in_excess(const struct span *span, const void *context)
{
	const struct excess *excess = context;
	struct fraction value = figures[excess->figure].fraction(span, excess->transfer_bytes);

	return value.part > excess->least * value.whole;
}

/* Narrows the run to the windows in which @figure is over @least, if there are any. */
static bool take_windows(const struct run *run, enum figure_id figure, double least,
			 struct measurement *m)
{
	const struct observation *seen = &run->seen;
	const struct series *series = &seen->recording->series;
	const struct excess excess = { figure, least, run->workload.transfer_bytes };
	struct stretch stretch = series_select_if(series, 0, series->count, is_in_excess, &excess);

	*m = seen->measurement;
	if (stretch.windows)
		measurement_take_part(seen->recording, &stretch, seen->clock_hz, m);
	return stretch.windows;
}

/*
 * A window that holds a hiccup also holds the catching up, when tags run out, and the calm after
 * it, when work does. Neither drops anything.
 */
static void hide_recovery(const struct run *run, struct measurement *m)
{
	const struct steadiness *steadiness = &run->seen.steadiness;
	double loss = figure_value_at(FIGURE_LOSS, m, run->workload.transfer_bytes);

	if (run_tag_ceiling(run) * (1 - loss) > TERM_WORSE * m->payload_rate)
		m->reads.stall[STALL_NO_TAG] = 0;
	if (span_bytes_per_cycle(&m->span) < steadiness->usual * (1 - steadiness->spread)) {
		if (m->reads.active)
			m->reads.stall[STALL_NO_WORK] = 0;
		if (m->writes.active)
			m->writes.stall[STALL_NO_WORK] = 0;
	}
}

/*
 * Work is dropped while it comes faster than it goes, so the cause is what limits it then. A
 * queue that also runs empty is too short, but whatever made it fill comes before that.
 */
static void attribute_loss(const struct run *run, struct miss *miss,
			   struct attribution *attribution)
{
	const struct measurement *m = &miss->dropping;
	unsigned int before = attribution->count, first;
	struct measurement filling;
	struct attribution found;

	if (!take_windows(run, FIGURE_LOSS, 0, &miss->dropping)) {
		give_up(attribution, m, "work was dropped while nothing moved");
		return;
	}
	filling = *m;
	hide_recovery(run, &filling);
	attribute_measurement(&filling, run->contract, &found);
	first = found.named[0] == LIMIT_WORK_SUPPLY || found.unexplained_because;
	for (unsigned int i = 0; i < found.count && !found.unexplained_because; i++)
		if (found.named[i] != LIMIT_WORK_SUPPLY)
			name(attribution, found.named[i], m,
			     i == first || found.needs_waiver[found.named[i]]);
	/* A sink that was slow for only a part of those windows does not fill them. */
	if (first == found.count && reads_queue(m) && m->held >= SINK_HELD_WITH_QUEUE)
		name(attribution, LIMIT_DEVICE_SINK, m, true);
	else if (found.unexplained_because)
		give_up(attribution, m, found.unexplained_because);
	if (attribution_names(&found, LIMIT_WORK_SUPPLY))
		name(attribution, LIMIT_WORK_SUPPLY, m, attribution->count == before);
}

/* A sink that pauses holds the probe's reads up too, and that is no part of the way to memory. */
static double held_alone_s(const struct observation *seen)
{
	struct span probe = seen->recording->probe_start;
	double held;

	span_add(&probe, &seen->recording->probe);
	held = ratio(SPAN(&probe, COMPLETIONS_HELD), SPAN(&probe, REQUESTS_RETIRED));
	if (held > (WAITING_RATIO - 1) * seen->measurement.round_trip.cycles)
		return held / seen->clock_hz;
	return 0;
}

/* What reads wait for once they are issued. Whatever they wait for before that is no latency. */
static struct server server_of_latency(const struct observation *seen, const struct measurement *m)
{
	enum limit full = server_always_full(m);
	struct server server = server_of_queue(m);

	if (held_alone_s(seen) > fmax(m->loaded_s - m->unloaded_s, 0))
		return (struct server){ LIMIT_DEVICE_SINK, 0 };
	if (!(m->queue.ratio > WAITING_RATIO))
		return (struct server){ LIMIT_NONE, 0 };
	if (full && !(m->link.up_is_busier && (full == LIMIT_LINK || full == LIMIT_LINK_ERRORS)))
		return (struct server){ full, 1 };
	if (!server.limit && bursts_wait_for_link(m))
		return (struct server){ LIMIT_LINK, 0 };
	return server.limit ? server : (struct server){ LIMIT_UNEXPLAINED, 0 };
}

/*
 * A read takes its unloaded round trip, and its wait. Behind a standing queue a shorter trip
 * only makes for a longer wait, so there it is to blame only if it misses the target alone.
 */
static void attribute_latency(const struct run *run, const struct target_result *latency,
			      const struct measurement *m, struct attribution *attribution)
{
	double designed = known(run->contract->design.round_trip_ps) / PS_PER_SECOND;
	double bound = latency->target.bound, over = latency->rate.mean - bound;
	double alone = m->unloaded_s - held_alone_s(&run->seen);
	double waiting = latency->rate.mean - alone;
	struct server server = server_of_latency(&run->seen, m);
	bool moved = alone > TERM_WORSE * designed && alone - designed >= over;
	bool trip = alone > bound || !server.limit || (moved && server.use < 1);
	bool wait = server.limit && (!trip || waiting > fmax(bound - designed, 0));

	if (isnan(m->unloaded_s) || m->round_trip.hides_queue) {
		give_up(attribution, m,
			"without the unloaded round trip, a long way to memory looks the same as a queue");
		return;
	}
	if (trip && (!wait || alone - fmin(designed, bound) >= waiting ||
		     server.limit == LIMIT_UNEXPLAINED))
		name(attribution, LIMIT_ROUND_TRIP, m, true);
	if (wait && server.limit != LIMIT_UNEXPLAINED)
		name(attribution, server.limit, m, true);
	else if (!trip)
		give_up(attribution, m,
			"reads wait after they are issued, and no tap shows for what");
	if (trip)
		name(attribution, LIMIT_ROUND_TRIP, m, true);
}

void miss_attribute(const struct run *run, struct miss *miss, struct attribution *attribution)
{
	const struct target_result *loss = if_missed(run, "loss");
	const struct target_result *latency = if_missed(run, "latency");

	*attribution = (struct attribution){};
	miss->leading = NULL;
	if (count_short_rates(run) || !(loss || latency))
		attribute_rates(run, miss, attribution);
	else
		miss->leading = loss ?: latency;
	if (loss)
		attribute_loss(run, miss, attribution);
	if (!latency)
		return;
	take_windows(run, FIGURE_LATENCY, latency->target.bound * run->seen.clock_hz, &miss->late);
	attribute_latency(run, latency, &miss->late, attribution);
}

void miss_reopen_causes(const struct run *run, const struct miss *miss,
			struct cause causes[LIMIT_COUNT])
{
	const struct measurement *m = &miss->late;
	struct server server = server_of_latency(&run->seen, m);
	const bool bears[LIMIT_COUNT] = {
		[LIMIT_ROUND_TRIP] = server.use < 1,
		[LIMIT_LINK] = server.limit == LIMIT_UNEXPLAINED,
		[LIMIT_COMPLETER] = server.limit == LIMIT_UNEXPLAINED,
		[LIMIT_DEVICE_SINK] = server.limit == LIMIT_UNEXPLAINED && m->held != 0,
	};

	if (!if_missed(run, "latency"))
		return;
	for (enum limit limit = 0; limit < LIMIT_COUNT; limit++)
		if (bears[limit] && causes[limit].status == CAUSE_RULED_OUT) {
			causes[limit].status = CAUSE_POSSIBLE;
			TEXT_ADD(causes[limit].why, "; but it may add to the latency");
		}
}
