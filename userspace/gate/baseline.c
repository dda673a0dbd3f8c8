// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/statistics.h"
#include "gate/baseline.h"
#include "gate/bottleneck.h"
#include "measure/thresholds.h"

/* Noise is this many times the half-width of a 95% interval, which chance passes once in 1,000. */
#define NOISE_WIDTHS 1.75

struct pair {
	const struct measurement *was, *now;
	double least; /* the factor by which a term must change to have moved */
	struct baseline *baseline;
};

/* Of the rate, as a share of it. Hiccups count here, since no two runs have the same ones. */
static double relative_width(const struct run *run)
{
	const struct steadiness *steadiness = &run->seen.steadiness;
	const struct window *windows = run->seen.recording->series.window + steadiness->first;
	span_value_fn *amount = figures[run->targets[0].target.figure].amount;
	double bytes[SERIES_MAX_WINDOWS], cycles[SERIES_MAX_WINDOWS];
	struct estimate rate;

	for (unsigned int i = 0; i < steadiness->count; i++) {
		bytes[i] = amount(&windows[i].span);
		cycles[i] = SPAN(&windows[i].span, CYCLES);
	}
	rate = statistics_serial_ratio(bytes, cycles, steadiness->count);
	return estimate_half_width(rate) / rate.value;
}

int baseline_check(const struct run *old, struct error *error)
{
	char why[NOTE_BYTES];

	if (old->seen.problems.count)
		return error_set(error, "the baseline is invalid: %s", old->seen.problems.text[0]);
	if (old->workload.faults.count)
		return error_set(error, "the baseline is of another workload: %s",
				 old->workload.faults.text[0]);
	if (old->targets[0].unknown)
		return error_set(error, "the baseline's rate is unknown: %s",
				 old->targets[0].unknown);
	/* One that drifts or ends slow will do, unless that would hide a fall. */
	if (observation_unsteady(&old->seen, why, sizeof(why)) &&
	    (observation_is_short(&old->seen) || !(run_rate(old)->sustained > 0) ||
	     NOISE_WIDTHS * relative_width(old) >
		     fmax(old->contract->regression, old->contract->tolerance)))
		return error_set(error, "the baseline has no steady rate: %s", why);
	if (run_stopped_early(old))
		return error_set(
			error,
			"the baseline has no steady rate: its traffic stopped before its workload had finished");
	return 0;
}

/*
 * Had nothing changed, the run would be as noisy as the baseline. Its own interval counts where
 * that is wider, but not its dips: a new throttle must not pass as noise.
 */
static double noise_between(const struct run *old, const struct run *run)
{
	double was = relative_width(old);
	double alike = was * sqrt(old->seen.measurement.seconds / run->seen.measurement.seconds);
	double own = (run_rate(run)->high - run_rate(run)->mean) / run_rate(old)->mean;

	return NOISE_WIDTHS * hypot(was, fmax(fmin(alike, relative_width(run)), own));
}

static const struct moved_term *find_moved(const struct baseline *baseline, enum limit limit)
{
	for (unsigned int i = 0; i < baseline->moved_count; i++)
		if (baseline->moved[i].limit == limit)
			return &baseline->moved[i];
	return NULL;
}

/* Notes that @limit moved, if the factor by which it got @worse is far enough from 1. */
static void weigh(const struct pair *pair, enum limit limit, double worse, const char *was,
		  const char *now)
{
	struct moved_term *term = &pair->baseline->moved[pair->baseline->moved_count];

	if (!(worse > pair->least || worse * pair->least < 1) || find_moved(pair->baseline, limit))
		return;
	*term = (struct moved_term){ limit, .worse = worse };
	TEXT_SET(term->was, "%s", was);
	TEXT_SET(term->now, "%s", now);
	pair->baseline->moved_count++;
}

/* For a term of which more is better. */
static void weigh_amount(const struct pair *pair, enum limit limit, double was, double now,
			 struct formatted (*format)(double))
{
	weigh(pair, limit, was / now, format(was).text, format(now).text);
}

/* For a share of something that is lost to a term. */
static void weigh_cost(const struct pair *pair, enum limit limit, double was, double now)
{
	weigh(pair, limit, (1 - was) / (1 - now), format_percent(was).text,
	      format_percent(now).text);
}

static double replayed_share(const struct measurement *m)
{
	const struct link_flow *flow = link_use_busier(&m->link);

	return ratio(flow->replayed, flow->replayed + flow->tlp);
}

static double descriptor_share(const struct measurement *m)
{
	const struct span *span = &m->span;
	double data = span_histogram_total(span, PERF_EVIDENCE_READ_SIZE_32) +
		      or_zero(span_histogram_total(span, PERF_EVIDENCE_WRITE_SIZE_32));

	if (!span_has_tap(span, PERF_EVIDENCE_TAP_OVERHEAD))
		return NAN;
	return 1 - ratio(data, SPAN(span, REQUESTS_ISSUED) + or_zero(SPAN(span, WRITES_ISSUED)));
}

static struct formatted format_credits(double credits)
{
	const struct formatted unlimited = { "unlimited" };

	return isinf(credits) ? unlimited : format_number(credits);
}

/* The terms that every run shows, whatever limits it. */
static void weigh_terms(const struct pair *pair)
{
	const struct measurement *was = pair->was, *now = pair->now;

	weigh_amount(pair, LIMIT_REQUEST_SIZE, was->reads.request_bytes, now->reads.request_bytes,
		     format_size);
	weigh_amount(pair, LIMIT_REQUEST_SIZE, was->writes.request_bytes, now->writes.request_bytes,
		     format_size);
	if (was->reads.active && now->reads.active) {
		weigh(pair, LIMIT_ROUND_TRIP, now->unloaded_s / was->unloaded_s,
		      format_time(was->unloaded_s).text, format_time(now->unloaded_s).text);
		weigh_amount(pair, LIMIT_TAG_POOL, was->pool_tags, now->pool_tags, format_number);
		if (was->tag_space < was->pool_tags || now->tag_space < now->pool_tags)
			weigh_amount(pair, LIMIT_TAG_LIMIT, was->tag_space, now->tag_space,
				     format_number);
	}
	if (was->link.hop && now->link.hop)
		weigh(pair, LIMIT_LINK,
		      link_capacity(was->link.hop->link) / link_capacity(now->link.hop->link),
		      link_format(was->link.hop->link).text, link_format(now->link.hop->link).text);
	for (enum credit credit = 0; credit < CREDIT_COUNT; credit++)
		if (credit == CREDIT_NPH ? now->reads.active : now->writes.active)
			weigh_amount(pair, LIMIT_CREDITS, credits_advertised(&was->span, credit),
				     credits_advertised(&now->span, credit), format_credits);
	weigh_cost(pair, LIMIT_LINK_ERRORS, replayed_share(was), replayed_share(now));
	weigh_cost(pair, LIMIT_DESCRIPTORS, descriptor_share(was), descriptor_share(now));
}

static double request_rate(const struct measurement *m)
{
	return m->reads.requests_per_s + or_zero(m->writes.requests_per_s);
}

/* The rate of reads while there were any to deliver. */
static double served_rate(const struct measurement *m)
{
	return m->reads.rate / fmin(m->queue.serving, 1);
}

static double starved_s_per_byte(const struct measurement *m)
{
	const struct direction *main = m->reads.active ? &m->reads : &m->writes;

	return main->stall[STALL_NO_WORK] / m->payload_rate;
}

/*
 * How much more @limit let through in @fast than it does in @slow, which it limits; or NAN if
 * it is not of the kind that shows its capacity only then. Some go by requests, or by what is
 * in flight, and so let fewer bytes through if requests shrink or reads take longer.
 */
static double capacity_lost(const struct pair *pair, enum limit limit,
			    const struct measurement *fast, const struct measurement *slow)
{
	double lost = fast->payload_rate / slow->payload_rate;

	if (limit == LIMIT_COMPLETER || limit == LIMIT_DEVICE_SINK)
		return served_rate(fast) / served_rate(slow);
	if (limit != LIMIT_HOST_BACKPRESSURE && limit != LIMIT_CREDITS && limit != LIMIT_ENGINE &&
	    limit != LIMIT_WORK_SUPPLY && limit != LIMIT_COMPLETION_BUFFER)
		return NAN;
	if (find_moved(pair->baseline, LIMIT_REQUEST_SIZE) ||
	    find_moved(pair->baseline, LIMIT_DESCRIPTORS))
		lost = fmin(lost, request_rate(fast) / request_rate(slow));
	if (limit == LIMIT_WORK_SUPPLY)
		lost = fmin(lost, 1 + (starved_s_per_byte(slow) - starved_s_per_byte(fast)) *
						  fast->payload_rate);
	if (limit == LIMIT_ENGINE && slow->arriving >= PORT_FULL)
		return lost;
	if (limit == LIMIT_HOST_BACKPRESSURE)
		return lost;
	return lost / fmax(slow->loaded_s / fast->loaded_s, 1);
}

static void weigh_capacity(const struct pair *pair, enum limit limit, bool fell)
{
	const struct measurement *fast = fell ? pair->was : pair->now;
	const struct measurement *slow = fell ? pair->now : pair->was;
	double lost = capacity_lost(pair, limit, fast, slow);
	bool serves = limit == LIMIT_COMPLETER || limit == LIMIT_DEVICE_SINK;
	char more[64], less[64];

	TEXT_SET(more, "at least %s",
		 format_rate(serves ? served_rate(fast) : fast->payload_rate).text);
	TEXT_SET(less, "%s", format_rate(serves ? served_rate(slow) : slow->payload_rate).text);
	if (lost > 1 && fell)
		weigh(pair, limit, lost, more, less);
	else if (lost > 1)
		weigh(pair, limit, 1 / lost, less, more);
}

/* Bursts alone may explain a queue, but not that they were once served faster. */
static enum limit server_of_bursts(const struct pair *pair, const struct measurement *m)
{
	enum limit server = server_of_queue(m).limit;

	if (!server && host_may_queue(m) && m->held < LEAST_GAIN && !pair->baseline->moved_count &&
	    !(m->link.with_replays >= LINK_SATURATED_REFUSING * m->queue.serving))
		return LIMIT_COMPLETER;
	return server;
}

/* What limits the slower run, or makes its reads wait, has moved if it served the other faster. */
static void weigh_limit(const struct pair *pair, const struct run *slower)
{
	bool fell = &slower->seen.measurement == pair->now;
	struct contract as_faster = *slower->contract;
	struct attribution attribution;

	/* Held to the faster rate, a run that slows down half way is explained by its slow part. */
	as_faster.rate_bytes_per_s =
		(uint64_t)fmax(pair->was->payload_rate, pair->now->payload_rate);
	as_faster.rate_is_implied = false;
	as_faster.basis = BASIS_PAYLOAD;
	attribute(&slower->seen, &as_faster, &attribution);
	weigh_capacity(pair, attribution_limit(&attribution), fell);
	if (attribution_limit(&attribution) == LIMIT_WORK_SUPPLY)
		weigh_capacity(pair, server_of_bursts(pair, &slower->seen.measurement), fell);
}

static int compare_terms(const void *left, const void *right)
{
	const struct moved_term *a = left, *b = right;

	if (a->worse != b->worse)
		return a->worse > b->worse ? -1 : 1;
	return (int)a->limit - (int)b->limit;
}

static void find_moved_terms(const struct run *old, const struct run *run,
			     struct baseline *baseline)
{
	struct pair pair = { &old->seen.measurement, &run->seen.measurement, TERM_WORSE, baseline };

	/* A small fall that counts has a small cause. */
	if (baseline->regressed)
		pair.least = fmin(1 + fmax(-baseline->change / 2, LEAST_GAIN), TERM_WORSE);
	weigh_terms(&pair);
	if (fabs(baseline->change) > baseline->noise)
		weigh_limit(&pair, baseline->change < 0 ? run : old);
	qsort(baseline->moved, baseline->moved_count, sizeof(*baseline->moved), compare_terms);
}

static void add_remarks(const struct run *old, const struct baseline *baseline, struct run *run)
{
	const struct recording_facts *was = &old->seen.recording->facts;
	const struct recording_facts *now = &run->seen.recording->facts;
	struct notes *remarks = &run->seen.remarks;
	char why[NOTE_BYTES];

	if (-baseline->change > run->contract->regression && !baseline->regressed)
		notes_add(
			remarks,
			"the fall from the baseline is within the noise of %s; record both for longer",
			format_percent(baseline->noise).text);
	if (observation_unsteady(&old->seen, why, sizeof(why)))
		notes_add(remarks, "in the baseline, %s", why);
	if (was->simulated != now->simulated)
		notes_add(remarks, "only one of the run and its baseline is of a simulated device");
	if (*was->command && *now->command && strcmp(was->command, now->command))
		notes_add(remarks, "the baseline was recorded with another command: %s",
			  was->command);
}

void baseline_compare(const struct run *old, struct run *run, struct baseline *baseline)
{
	*baseline = (struct baseline){
		.given = true, .rate = run_rate(old)->mean, .change = NAN, .noise = NAN
	};
	if (run->status == TARGET_UNJUDGED || run->workload.faults.count || run->targets[0].unknown)
		return;
	baseline->change = run_rate(run)->mean / baseline->rate - 1;
	baseline->noise = noise_between(old, run);
	baseline->regressed = -baseline->change > fmax(run->contract->regression, baseline->noise);
	find_moved_terms(old, run, baseline);
	add_remarks(old, baseline, run);
}
