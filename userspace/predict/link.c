// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "gate/bottleneck.h"
#include "measure/thresholds.h"
#include "predict/link.h"
#include "predict/wire.h"

/* Uses that differ by less are equal. */
#define ROUNDING 0.000001

struct model {
	const struct base_run *base;
	const struct measurement *m;
	struct terms to;
	/* New over old, for the same transfers a second: */
	double size, latency;
	double reads, writes, bytes; /* what is left of each once descriptors have changed */
};

/* Each use_LIMIT() gives the share of it that the run would take; 0 where that is not shown. */
typedef double (*use_fn)(const struct model *model);

static double use_of(const struct model *model, enum limit limit, double at_least)
{
	return model->base->limit == limit ? 1 : fmin(or_zero(at_least), 1);
}

/* Behind a full pool with hardly a queue, a busy link may still have a little to give. */
static bool pool_shares_limit(const struct model *model)
{
	const struct measurement *m = model->m;

	return (model->base->limit == LIMIT_LINK || model->base->limit == LIMIT_LINK_ERRORS) &&
	       !m->link.up_is_busier && pool_is_pinned(m) && !reads_queue(m);
}

static double tags_needed(const struct model *model)
{
	const struct measurement *m = model->m;
	enum limit was = model->base->limit;
	double in_flight = m->reads.requests_per_s * m->unloaded_s;

	if (!m->reads.active)
		return 0;
	if (was == LIMIT_TAG_POOL || was == LIMIT_TAG_LIMIT || in_flight > m->usable_tags ||
	    pool_shares_limit(model))
		in_flight = m->usable_tags;
	return in_flight * model->reads * model->latency / model->size;
}

static double use_tag_pool(const struct model *model)
{
	return tags_needed(model) / model->to.value[TERM_TAGS];
}

static double use_tag_limit(const struct model *model)
{
	return or_zero(tags_needed(model) / model->to.value[TERM_TAG_LIMIT]);
}

/* These two hold nothing themselves. They change what a transfer takes of the others. */
static double use_round_trip(const struct model *model)
{
	return use_of(model, LIMIT_ROUND_TRIP, 0) * model->latency;
}

static double use_descriptors(const struct model *model)
{
	return use_of(model, LIMIT_DESCRIPTORS, 0) * model->reads;
}

static double wire_use(const struct model *model)
{
	const struct base_run *base = model->base;
	struct wire_use was = wire_use_predict(&base->seen, base->terms.link, 1, 1);
	struct wire_use now = wire_use_predict(&base->seen, model->to.link, model->size,
					       model->to.value[TERM_DESCRIPTORS]);
	double full = fmax(was.down, was.up);

	if ((base->limit != LIMIT_LINK && base->limit != LIMIT_LINK_ERRORS) ||
	    pool_shares_limit(model))
		full = fmax(full, 1 - PREDICT_DLLP_SHARE);
	return or_zero(fmax(now.down, now.up) / full);
}

static double use_link(const struct model *model)
{
	return model->base->limit == LIMIT_LINK_ERRORS ? 0 : wire_use(model);
}

static double use_link_errors(const struct model *model)
{
	return model->base->limit == LIMIT_LINK_ERRORS ? wire_use(model) : 0;
}

static double use_credits(const struct model *model)
{
	const struct base_run *base = model->base;
	double use = 0, return_s = model->to.value[TERM_CREDIT_RETURN];

	for (enum credit credit = 0; credit < CREDIT_COUNT; credit++) {
		double credits = model->to.value[TERM_NPH + credit];
		double in_flight = base_run_credit_requests(base, credit) * return_s;

		in_flight *= credit == CREDIT_NPH ? model->reads : model->writes;
		if (isfinite(credits))
			use = fmax(use, in_flight / model->size /
						base_run_credit_slots(base, credit, credits,
								      model->size));
	}
	/* With no tap on the type that ran short, take headers, which gain most from size. */
	if (base->limit == LIMIT_CREDITS && isnan(base->terms.value[TERM_CREDIT_RETURN]))
		use = fmax(use, 1 / model->size);
	return use;
}

static double issuing(const struct measurement *m)
{
	return fmax(m->reads.issuing, m->writes.issuing);
}

/* New over old, in the direction that makes the most. */
static double requests(const struct model *model)
{
	const struct measurement *m = model->m;

	return fmax(m->reads.issuing * model->reads, m->writes.issuing * model->writes) /
	       issuing(m) / model->size;
}

/* An engine issues once a cycle. */
static double use_request_size(const struct model *model)
{
	return use_of(model, LIMIT_REQUEST_SIZE, issuing(model->m)) * requests(model) /
	       model->to.value[TERM_ENGINE];
}

/* The core takes so many requests a second. It also refuses them while the link is busy. */
static double use_host_backpressure(const struct model *model)
{
	const struct base_run *base = model->base;
	const struct direction *reads = &model->m->reads, *writes = &model->m->writes;
	double link = or_zero(wire_use_predict(&base->seen, base->terms.link, 1, 1).up);
	double busy = fmax(reads->issuing + reads->stall[STALL_HOST],
			   writes->issuing + writes->stall[STALL_HOST]);

	busy -= link / LINK_SATURATED_REFUSING;
	return use_of(model, LIMIT_HOST_BACKPRESSURE, busy > issuing(model->m) ? busy : 0) *
	       requests(model);
}

/* The buffer, and a bounded queue of work, each hold so many bytes in flight. */
static double bytes_in_flight(const struct model *model, enum limit limit, double full)
{
	const struct measurement *m = model->m;

	if (!m->reads.active)
		return use_of(model, limit, 0);
	return use_of(model, limit, full / fmax(m->loaded_s / m->unloaded_s, 1)) * model->latency;
}

static double use_completion_buffer(const struct model *model)
{
	return model->bytes * bytes_in_flight(model, LIMIT_COMPLETION_BUFFER,
					      measurement_idle_share(model->m, STALL_NO_BUFFER));
}

static double use_work_supply(const struct model *model)
{
	return bytes_in_flight(model, LIMIT_WORK_SUPPLY,
			       measurement_idle_share(model->m, STALL_NO_WORK));
}

/* Its queue holds so many transfers in flight. Its port and its issue rate are fixed rates. */
static double use_engine(const struct model *model)
{
	const struct measurement *m = model->m;
	double use = use_of(model, LIMIT_ENGINE, m->arriving);

	if (m->engine_full >= STARVED_IDLE_SHARE && m->arriving < PORT_FULL)
		use = fmax(or_zero(m->arriving),
			   bytes_in_flight(model, LIMIT_ENGINE, m->engine_full));
	return use / model->to.value[TERM_ENGINE];
}

static double use_device_sink(const struct model *model)
{
	return use_of(model, LIMIT_DEVICE_SINK, model->m->held) * model->bytes;
}

static double use_completer(const struct model *model)
{
	return use_of(model, LIMIT_COMPLETER, 0) * model->bytes;
}

static double use_unexplained(const struct model *model)
{
	return use_of(model, LIMIT_UNEXPLAINED, 0);
}

/* The share of @all that is left if what is not @data changes by the factor @descriptors. */
static double share_left(double data, double all, double descriptors)
{
	return 1 - (1 - descriptors) * or_zero(1 - ratio(data, all));
}

static struct model model_of(const struct base_run *base, const struct change *change)
{
	const struct span *span = &base->seen.measurement.span;
	struct terms to = change_apply(change, base->terms);
	double descriptors = to.value[TERM_DESCRIPTORS];
	const double *from = base->terms.value;

	return (struct model){
		.base = base,
		.m = &base->seen.measurement,
		.to = to,
		.size = or_zero(to.value[TERM_REQUEST_SIZE] / from[TERM_REQUEST_SIZE]) ?: 1,
		.latency = or_zero(to.value[TERM_ROUND_TRIP] / from[TERM_ROUND_TRIP]) ?: 1,
		.reads = share_left(span_histogram_total(span, PERF_EVIDENCE_READ_SIZE_32),
				    SPAN(span, REQUESTS_ISSUED), descriptors),
		.writes = share_left(span_histogram_total(span, PERF_EVIDENCE_WRITE_SIZE_32),
				     SPAN(span, WRITES_ISSUED), descriptors),
		.bytes = share_left(span_useful_bytes(span), span_payload_bytes(span), descriptors),
	};
}

/* Credits that were not the limit do not show how few would do. */
static int check_credits(const struct base_run *base, const struct change *change,
			 struct error *error)
{
	const double *from = base->terms.value;
	bool gives_time = change->set & BIT(TERM_CREDIT_RETURN);
	bool is_limit = base->limit == LIMIT_CREDITS;

	for (enum credit credit = 0; credit < CREDIT_COUNT; credit++) {
		enum term term = TERM_NPH + credit;
		bool is_set = change->set & BIT(term);

		if (!(is_set || gives_time) || !(base_run_credit_requests(base, credit) > 0))
			continue;
		if (is_limit && isnan(from[TERM_CREDIT_RETURN]))
			return error_set(error, "the run does not show which credits ran short; "
						"connect the credits and credit_waits taps");
		if (!is_limit && !gives_time && !(change->to.value[term] >= from[term]))
			return error_set(
				error,
				"%s: the run does not show how fast credits return; add --set credit_return=TIME",
				term_name(term));
	}
	return 0;
}

static int check_change(const struct base_run *base, const struct change *change,
			struct error *error)
{
	const double *from = base->terms.value;

	if ((change->set & BIT(TERM_REQUEST_SIZE)) && !(from[TERM_REQUEST_SIZE] > 0))
		return error_set(error, "request_size: the run has no data requests to resize");
	if ((change->set & BIT(TERM_LINK)) && isnan(from[TERM_LINK]))
		return error_set(error, "link: the evidence does not show the present link");
	if ((change->set & BIT(TERM_DESCRIPTORS)) &&
	    isnan(span_useful_bytes(&base->seen.measurement.span)))
		return error_set(
			error, "descriptors: the run does not show them; connect the overhead tap");
	return check_credits(base, change, error);
}

#define USE_ROW(ID, name, ...) [LIMIT_##ID] = use_##name,

int predict_link(const struct base_run *base, const struct change *change,
		 struct prediction *prediction, struct error *error)
{
	static const use_fn uses[LIMIT_COUNT] = { [LIMIT_UNEXPLAINED] = use_unexplained,
						  LIMITS(USE_ROW) };
	const struct measurement *m = &base->seen.measurement;
	struct model model = model_of(base, change);
	enum limit busiest = base->limit;
	double most = uses[busiest](&model);

	if (check_change(base, change, error))
		return -1;
	/* From the last down, so that a pool as large as the tag space is the one named. */
	for (enum limit limit = LIMIT_COUNT - 1; limit > LIMIT_NONE; limit--) {
		double use = uses[limit](&model);

		if (use > most * (1 + ROUNDING)) {
			busiest = limit;
			most = use;
		}
	}
	*prediction = (struct prediction){
		.change = *change,
		.rate = ratio(m->payload_rate * model.bytes, most),
		.useful_rate = ratio(span_useful_bytes(&m->span) / m->seconds, most),
		.gain = ratio(1, most) - 1,
		.limit = busiest,
	};
	return 0;
}
