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
typedef void (*step_fn)(const struct baseline *baseline, struct change *change);

static void step_tags(const struct baseline *baseline, struct change *change)
{
	if (baseline->run.measurement.reads.active)
		change_set(change, TERM_TAGS, 2 * baseline->terms.value[TERM_TAGS]);
}

static void step_tag_limit(const struct baseline *baseline, struct change *change)
{
	double space = baseline->terms.value[TERM_TAG_LIMIT];

	if (baseline->run.measurement.reads.active && space < 768 &&
	    space < baseline->terms.value[TERM_TAGS])
		change_set(change, TERM_TAG_LIMIT, space < 256 ? 256 : 768);
}

static void step_request_size(const struct baseline *baseline, struct change *change)
{
	double bytes = round(2 * baseline->terms.value[TERM_REQUEST_SIZE]);

	if (bytes <= LINK_MAX_PAYLOAD_BYTES)
		change_set(change, TERM_REQUEST_SIZE, bytes);
}

static void step_round_trip(const struct baseline *baseline, struct change *change)
{
	if (baseline->run.measurement.reads.active)
		change_set(change, TERM_ROUND_TRIP, baseline->terms.value[TERM_ROUND_TRIP] / 2);
}

static void step_link(const struct baseline *baseline, struct change *change)
{
	struct link link = next_link(baseline->terms.link);

	if (link_capacity(link) > baseline->terms.value[TERM_LINK])
		change_set_link(change, link);
}

static void step_credits(const struct baseline *baseline, struct change *change)
{
	for (enum credit credit = 0; credit < CREDIT_COUNT; credit++) {
		double credits = baseline->terms.value[TERM_NPH + credit];

		if (isfinite(credits) && baseline_credit_requests(baseline, credit) > 0)
			change_set(change, TERM_NPH + credit, 2 * credits);
	}
}

unsigned int predict_link_rank(const struct baseline *baseline,
			       struct prediction ranked[PREDICT_MAX_RANKED])
{
	static const step_fn steps[PREDICT_MAX_RANKED] = {
		step_tags,	 step_tag_limit, step_request_size,
		step_round_trip, step_link,	 step_credits,
	};
	unsigned int count = 0;

	for (size_t i = 0; i < ARRAY_SIZE(steps); i++) {
		struct prediction prediction;
		struct change change = {};
		struct error ignored;
		unsigned int place;

		steps[i](baseline, &change);
		if (!change.set || predict_link(baseline, &change, &prediction, &ignored))
			continue;
		for (place = count++; place && ranked[place - 1].rate < prediction.rate; place--)
			ranked[place] = ranked[place - 1];
		ranked[place] = prediction;
	}
	return count;
}
