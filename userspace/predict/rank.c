// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "predict/link.h"

#define WIDEST_SLOT 16
#define FIRST_FLIT_GENERATION 6

static struct link next_link(struct link link)
{
	if (link.width < WIDEST_SLOT)
		link.width = link.width == 12 ? WIDEST_SLOT : 2 * link.width;
	else if (link.generation < LINK_MAX_GENERATION)
		link.generation++;
	if (link.generation >= FIRST_FLIT_GENERATION)
		link.flit = STATE_ON;
	return link;
}

/* Each fills in one step, or nothing where its term is unknown or can go no further. */
typedef void (*step_fn)(const struct base_run *base, struct change *change);

static void step_tags(const struct base_run *base, struct change *change)
{
	if (base->seen.measurement.reads.active)
		change_set(change, TERM_TAGS, 2 * base->terms.value[TERM_TAGS]);
}

static void step_tag_limit(const struct base_run *base, struct change *change)
{
	double space = base->terms.value[TERM_TAG_LIMIT];

	if (base->seen.measurement.reads.active && space < 768 &&
	    space < base->terms.value[TERM_TAGS])
		change_set(change, TERM_TAG_LIMIT, space < 256 ? 256 : 768);
}

static void step_request_size(const struct base_run *base, struct change *change)
{
	double bytes = round(2 * base->terms.value[TERM_REQUEST_SIZE]);

	if (bytes <= LINK_MAX_PAYLOAD_BYTES)
		change_set(change, TERM_REQUEST_SIZE, bytes);
}

static void step_round_trip(const struct base_run *base, struct change *change)
{
	if (base->seen.measurement.reads.active)
		change_set(change, TERM_ROUND_TRIP, base->terms.value[TERM_ROUND_TRIP] / 2);
}

static void step_link(const struct base_run *base, struct change *change)
{
	struct link link = next_link(base->terms.link);

	if (link_capacity(link) > base->terms.value[TERM_LINK])
		change_set_link(change, link);
}

static void step_credits(const struct base_run *base, struct change *change)
{
	for (enum credit credit = 0; credit < CREDIT_COUNT; credit++) {
		double credits = base->terms.value[TERM_NPH + credit];

		if (isfinite(credits) && base_run_credit_requests(base, credit) > 0)
			change_set(change, TERM_NPH + credit, 2 * credits);
	}
}

static void step_engine(const struct base_run *base, struct change *change)
{
	if (base->limit == LIMIT_ENGINE)
		change_set(change, TERM_ENGINE, 2);
}

static void step_descriptors(const struct base_run *base, struct change *change)
{
	const struct span *span = &base->seen.measurement.span;

	if (span_useful_bytes(span) < span_payload_bytes(span))
		change_set(change, TERM_DESCRIPTORS, 0.5);
}

unsigned int predict_link_rank(const struct base_run *base,
			       struct prediction ranked[PREDICT_MAX_RANKED])
{
	static const step_fn steps[PREDICT_MAX_RANKED] = {
		step_tags, step_tag_limit, step_request_size, step_round_trip,
		step_link, step_credits,   step_engine,	      step_descriptors,
	};
	unsigned int count = 0;

	for (size_t i = 0; i < ARRAY_SIZE(steps); i++) {
		struct prediction prediction;
		struct change change = {};
		struct error ignored;
		unsigned int place;

		steps[i](base, &change);
		if (!change.set || predict_link(base, &change, &prediction, &ignored))
			continue;
		for (place = count++; place && ranked[place - 1].gain < prediction.gain; place--)
			ranked[place] = ranked[place - 1];
		ranked[place] = prediction;
	}
	return count;
}
