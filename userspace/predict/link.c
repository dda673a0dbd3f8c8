// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "measure/thresholds.h"
#include "predict/link.h"
#include "predict/wire.h"

/* Uses that differ by less are equal. */
#define ROUNDING 0.000001

struct model {
	const struct baseline *baseline;
	const struct measurement *m;
	struct terms to;
	double size, latency; /* the new request size and round trip over the old */
	double use[LIMIT_COUNT]; /* 0 where the run does not show it */
};

static double use_of(const struct model *model, enum limit limit, double at_least)
{
	return model->baseline->limit == limit ? 1 : fmin(or_zero(at_least), 1);
}

/* Behind a full pool with hardly a queue, a busy link may still have a little to give. */
static bool pool_shares_limit(const struct baseline *baseline)
{
	const struct run *run = &baseline->run;

	return (baseline->limit == LIMIT_LINK || baseline->limit == LIMIT_LINK_ERRORS) &&
	       !run->measurement.link.up_is_busier && run_is_pinned(run) && !run_is_queueing(run);
}

static void use_tags(struct model *model)
{
	const struct measurement *m = model->m;
	const double *to = model->to.value;
	enum limit was = model->baseline->limit;
	double in_flight = m->reads.requests_per_s * m->unloaded_s;

	if (!m->reads.active)
		return;
	if (was == LIMIT_TAG_POOL || was == LIMIT_TAG_LIMIT || in_flight > m->usable_tags ||
	    pool_shares_limit(model->baseline))
		in_flight = m->usable_tags;
	in_flight *= model->latency / model->size;
	model->use[LIMIT_TAG_POOL] = in_flight / to[TERM_TAGS];
	model->use[LIMIT_TAG_LIMIT] = or_zero(in_flight / to[TERM_TAG_LIMIT]);
}

static void use_link(struct model *model)
{
	const struct baseline *baseline = model->baseline;
	struct wire_use was = wire_use_predict(&baseline->run, baseline->terms.link, 1);
	struct wire_use now = wire_use_predict(&baseline->run, model->to.link, model->size);
	bool replays = baseline->limit == LIMIT_LINK_ERRORS;
	double full = fmax(was.down, was.up);

	if ((baseline->limit != LIMIT_LINK && !replays) || pool_shares_limit(baseline))
		full = fmax(full, 1 - PREDICT_DLLP_SHARE);
	model->use[replays ? LIMIT_LINK_ERRORS : LIMIT_LINK] =
		or_zero(fmax(now.down, now.up) / full);
}

static void use_credits(struct model *model)
{
	const struct baseline *baseline = model->baseline;
	double *use = &model->use[LIMIT_CREDITS], return_s = model->to.value[TERM_CREDIT_RETURN];

	for (enum credit credit = 0; credit < CREDIT_COUNT; credit++) {
		double credits = model->to.value[TERM_NPH + credit];
		double in_flight = baseline_credit_requests(baseline, credit) * return_s;

		if (isfinite(credits))
			*use = fmax(*use, in_flight / model->size /
						  baseline_credit_slots(baseline, credit, credits,
									model->size));
	}
	/* With no tap on the type that ran short, take headers, which gain most from size. */
	if (baseline->limit == LIMIT_CREDITS && isnan(baseline->terms.value[TERM_CREDIT_RETURN]))
		*use = fmax(*use, 1 / model->size);
}

/* The core takes so many requests a second. It also refuses them while the link is busy. */
static void use_core(struct model *model)
{
	const struct baseline *baseline = model->baseline;
	const struct direction *reads = &model->m->reads, *writes = &model->m->writes;
	double link = or_zero(wire_use_predict(&baseline->run, baseline->terms.link, 1).up);
	double busy = fmax(reads->issuing + reads->stall[STALL_HOST],
			   writes->issuing + writes->stall[STALL_HOST]);
	double issuing = fmax(reads->issuing, writes->issuing);

	model->use[LIMIT_REQUEST_SIZE] = use_of(model, LIMIT_REQUEST_SIZE, issuing) / model->size;
	busy -= link / LINK_SATURATED_REFUSING;
	model->use[LIMIT_HOST_BACKPRESSURE] =
		use_of(model, LIMIT_HOST_BACKPRESSURE, busy > issuing ? busy : 0) / model->size;
}

/* The buffer, and a bounded queue of work, each hold so many bytes in flight. */
static void use_bytes_in_flight(struct model *model, enum limit limit, enum stall stall)
{
	const struct measurement *m = model->m;
	double full = measurement_idle_share(m, stall), queueing = m->loaded_s / m->unloaded_s;

	if (!m->reads.active)
		model->use[limit] = use_of(model, limit, 0);
	else
		model->use[limit] = use_of(model, limit, full / fmax(queueing, 1)) * model->latency;
}

static void model_build(struct model *model, const struct baseline *baseline,
			const struct change *change)
{
	const double *from = baseline->terms.value, *to;

	*model = (struct model){ .baseline = baseline, .m = &baseline->run.measurement };
	model->to = change_apply(change, baseline->terms);
	to = model->to.value;
	model->size = or_zero(to[TERM_REQUEST_SIZE] / from[TERM_REQUEST_SIZE]) ?: 1;
	model->latency = or_zero(to[TERM_ROUND_TRIP] / from[TERM_ROUND_TRIP]) ?: 1;
	use_tags(model);
	use_link(model);
	use_credits(model);
	use_core(model);
	use_bytes_in_flight(model, LIMIT_COMPLETION_BUFFER, STALL_NO_BUFFER);
	use_bytes_in_flight(model, LIMIT_WORK_SUPPLY, STALL_NO_WORK);
	model->use[LIMIT_DEVICE_SINK] = use_of(model, LIMIT_DEVICE_SINK, model->m->held);
	model->use[LIMIT_COMPLETER] = use_of(model, LIMIT_COMPLETER, 0);
	model->use[LIMIT_UNEXPLAINED] = use_of(model, LIMIT_UNEXPLAINED, 0);
}

/* Credits that were not the limit do not show how few would do. */
static int check_credits(const struct baseline *baseline, const struct change *change,
			 struct error *error)
{
	const double *from = baseline->terms.value;
	bool gives_time = change->set & BIT(TERM_CREDIT_RETURN);
	bool is_limit = baseline->limit == LIMIT_CREDITS;

	for (enum credit credit = 0; credit < CREDIT_COUNT; credit++) {
		enum term term = TERM_NPH + credit;
		bool is_set = change->set & BIT(term);

		if (!(is_set || gives_time) || !(baseline_credit_requests(baseline, credit) > 0))
			continue;
		if (is_limit && isnan(from[TERM_CREDIT_RETURN]))
			return error_set(error, "the run does not show which credits ran short; "
						"connect the credits and credit_waits taps");
		if (!is_limit && !gives_time && !(change->to.value[term] >= from[term]))
			return error_set(error,
					 "%s: the run does not show how fast credits return; %s",
					 term_name(term), "add --set credit_return=TIME");
	}
	return 0;
}

static int check_change(const struct baseline *baseline, const struct change *change,
			struct error *error)
{
	const double *from = baseline->terms.value;

	if ((change->set & BIT(TERM_REQUEST_SIZE)) && !(from[TERM_REQUEST_SIZE] > 0))
		return error_set(error, "request_size: the run has no data requests to resize");
	if ((change->set & BIT(TERM_LINK)) && isnan(from[TERM_LINK]))
		return error_set(error, "link: the evidence does not show the present link");
	return check_credits(baseline, change, error);
}

int predict_link(const struct baseline *baseline, const struct change *change,
		 struct prediction *prediction, struct error *error)
{
	double measured = baseline->run.measurement.payload_rate;
	enum limit busiest = baseline->limit;
	struct model model;

	if (check_change(baseline, change, error))
		return -1;
	model_build(&model, baseline, change);
	*prediction = (struct prediction){ .change = *change };
	/* From the last down, so that a pool as large as the tag space is the one named. */
	for (enum limit limit = LIMIT_COUNT - 1; limit > LIMIT_NONE; limit--)
		if (model.use[limit] > model.use[busiest] * (1 + ROUNDING))
			busiest = limit;
	prediction->limit = busiest;
	prediction->rate = ratio(measured, model.use[busiest]);
	prediction->gain = prediction->rate / measured - 1;
	return 0;
}
