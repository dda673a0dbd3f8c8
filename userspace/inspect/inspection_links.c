// SPDX-License-Identifier: GPL-2.0-or-later
/* Findings about the links of a path. */
#include <math.h>

#include "inspect/inspection.h"

static bool is_slower(struct link link, struct link than)
{
	return link.generation && link.generation < than.generation;
}

static bool is_narrower(struct link link, struct link than)
{
	return link.width && link.width < than.width;
}

/* A capability says nothing of flit mode, but the fastest speeds have no other. */
static double potential(struct link best, struct link now)
{
	best.flit = best.generation >= LINK_FIRST_FLIT_ONLY_GENERATION ? STATE_ON : now.flit;
	return link_capacity(best);
}

static void add_cost(struct remark *finding, const struct inspected_link *link, struct link now,
		     struct link best)
{
	double has = link_capacity(now), could = potential(best, now);

	finding->link = link;
	if (!(has < could))
		return;
	finding->loss = 1 - has / could;
	TEXT_ADD(finding->text, " It carries %s in place of %s: %s less.", format_rate(has).text,
		 format_rate(could).text, format_percent(finding->loss).text);
}

static void add_advice(struct remark *finding, const struct inspected_link *link, bool slow,
		       bool narrow)
{
	unsigned int target = link->upper ? link->upper->target_generation : 0;

	if (slow && inspected_link_end(link)->under_load)
		TEXT_ADD(finding->text, " That is its speed under load.");
	else if (slow && target && target == link->now.generation)
		TEXT_ADD(finding->text,
			 " The port's Target Link Speed is gen%u: firmware or a driver set that, "
			 "perhaps only as idle power saving. Look again under load.",
			 target);
	else if (slow)
		TEXT_ADD(finding->text,
			 " The low speed may only be idle power saving: look again under load.");
	if (narrow)
		TEXT_ADD(finding->text, " For the lanes, check the slot's wiring and bifurcation, "
					"any riser, and how the card is seated.");
}

static struct link without_flit(struct link link)
{
	return (struct link){ link.generation, link.width, STATE_UNKNOWN };
}

static void judge_training(struct inspection *inspection, const struct inspected_link *link)
{
	const struct function *end = inspected_link_end(link);
	bool slow = is_slower(link->now, link->best), narrow = is_narrower(link->now, link->best);
	struct remark *finding;

	if (!slow && !narrow)
		return;
	finding = remark_add(&inspection->findings, "trained_down", end, NAN,
			     "The link of %s trained down to %s; both its ends could do %s.",
			     function_label(end).text, link_format(link->now).text,
			     link_format(without_flit(link->best)).text);
	add_cost(finding, link, link->now, link->best);
	add_advice(finding, link, slow, narrow);
}

static void judge_port(struct inspection *inspection, const struct inspected_link *link)
{
	struct link own = link->lower->hop.max_link;
	struct remark *finding;

	if ((!is_slower(link->best, own) && !is_narrower(link->best, own)) ||
	    is_slower(link->best, link->now) || is_narrower(link->best, link->now))
		return;
	finding = remark_add(&inspection->findings, "port_limit", link->upper, NAN,
			     "%s could do %s, but its port %s only %s.",
			     function_label(link->lower).text, link_format(own).text,
			     function_label(link->upper).text,
			     link_format(link->upper->hop.max_link).text);
	add_cost(finding, link, without_flit(link->best), own);
	TEXT_ADD(finding->text, " Only another slot helps.");
}

static void judge_one_end(struct inspection *inspection, const struct inspected_link *link)
{
	const struct function *end = link->upper == inspection->device ? link->upper : link->lower;
	struct link own = end->hop.max_link;
	bool slow = is_slower(link->now, own) || (end->marked_slow && !own.generation);
	bool narrow = is_narrower(link->now, own) || (end->marked_narrow && !own.width);
	struct remark *finding;

	if ((!slow && !narrow) || end->no_lanes)
		return;
	finding = remark_add(&inspection->findings, "below_capability", end, NAN,
			     "The link of %s runs at %s, ", function_label(end).text,
			     link_format(link->now).text);
	if (own.generation || own.width)
		TEXT_ADD(finding->text, "but it could do %s.", link_format(own).text);
	else
		TEXT_ADD(finding->text, "which lspci marks as downgraded.");
	TEXT_ADD(
		finding->text,
		" Either it trained down, or its other end can do no more: that end is not known.");
	add_cost(finding, link, link->now, own);
	add_advice(finding, link, slow, narrow);
}

static void judge_logged(struct inspection *inspection, const struct inspected_link *link)
{
	const struct function *device = inspection->device;
	struct link own = device->hop.max_link;
	struct remark *finding;

	if (!(link_capacity(link->now) < link_capacity(own)))
		return;
	finding = remark_add(
		&inspection->findings, "below_capability", device, NAN,
		"The tightest link on the path of %s is %s, at %s, but the device could do %s.",
		function_label(device).text, link_format(link->now).text,
		device->logged.has_place ? address_format(device->logged.place).text : "some port",
		link_format(own).text);
	add_cost(finding, link, link->now, own);
	add_advice(finding, link, is_slower(link->now, own), is_narrower(link->now, own));
}

static void judge_upstream(struct inspection *inspection)
{
	const struct inspected_link *own = &inspection->link[0], *tightest = inspection->tightest;
	struct remark *finding;
	double first, least;

	if (!tightest)
		return;
	while (own->kind != LINK_REAL)
		own++;
	if (tightest == own || isnan(link_capacity(own->now)))
		return;
	first = link_capacity(own->now);
	least = link_capacity(tightest->now);
	finding =
		remark_add(&inspection->findings, "upstream_link", inspected_link_end(tightest),
			   1 - least / first,
			   "The %s link upstream, at %s, is narrower than the device's own %s. "
			   "It carries %s in place of %s: %s less, shared with all else below it.",
			   link_format(tightest->now).text,
			   function_label(inspected_link_end(tightest)).text,
			   link_format(own->now).text, format_rate(least).text,
			   format_rate(first).text, format_percent(1 - least / first).text);
	finding->link = tightest;
}

/* A link upstream costs nothing while it carries all that the links below it could. */
static bool is_spare(const struct inspection *inspection, const struct inspected_link *link)
{
	for (const struct inspected_link *below = inspection->link; below < link; below++)
		if (below->kind == LINK_REAL && below->lower && link->lower &&
		    link->lower->sources <= 1 &&
		    potential(below->lower->hop.max_link, below->now) <= link_capacity(link->now))
			return true;
	return false;
}

void inspection_judge_links(struct inspection *inspection)
{
	for (unsigned int i = 0; i < inspection->link_count; i++) {
		const struct inspected_link *link = &inspection->link[i];

		if (link->kind != LINK_REAL || is_spare(inspection, link))
			continue;
		if (link->is_logged) {
			judge_logged(inspection, link);
		} else if (link->best.generation || link->best.width) {
			judge_training(inspection, link);
			judge_port(inspection, link);
		} else {
			judge_one_end(inspection, link);
		}
	}
	judge_upstream(inspection);
}
