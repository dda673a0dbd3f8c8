// SPDX-License-Identifier: GPL-2.0-or-later
/* The rate against the links of the path. diagnosis_settings.c has the other causes. */
#include <math.h>
#include <string.h>
#include <sys/param.h>

#include "inspect/diagnosis.h"

#define LARGEST_TRANSFER_BYTES (1U << 30)
#define USUAL_MPS_BYTES 256
/* Of a tunnel's usual rate. Thunderbolt 3 gives as little as 2.2 GB/s. */
#define TUNNEL_LEAST_SHARE 0.7
/* The share of a network's line rate that is left after the headers of TCP or RDMA. */
#define LINE_LEAST_SHARE 0.92
#define LINE_MOST_SHARE 1.005

struct explanation *diagnosis_add(struct diagnosis *diagnosis, enum odds odds, const char *id,
				  const struct function *at, const char *summary)
{
	struct explanation *cause;

	diagnosis->count += diagnosis->count < DIAGNOSIS_MAX_CAUSES;
	for (cause = diagnosis->cause + diagnosis->count - 1;
	     cause > diagnosis->cause && cause[-1].odds > odds; cause--)
		*cause = cause[-1];
	*cause = (struct explanation){ id, odds, at, .summary = summary };
	return cause;
}

static double one_way_rate(const struct diagnosis *diagnosis)
{
	if (diagnosis->benchmark->direction != DIRECTION_BOTH)
		return diagnosis->rate;
	return diagnosis->rate * fmax(diagnosis->benchmark->busier_share, 0.5);
}

static double use_of(const struct diagnosis *diagnosis, struct ceiling_terms terms)
{
	enum dma_direction direction = diagnosis->benchmark->direction;
	double use = diagnosis->rate / ceiling_in(terms, diagnosis->transfer_bytes, direction);

	return fmax(use, one_way_rate(diagnosis) /
				 ceiling_in(terms, diagnosis->transfer_bytes, DIRECTION_UNKNOWN));
}

static void set_figures(struct diagnosis *diagnosis)
{
	const struct inspection *inspection = diagnosis->inspection;
	const struct benchmark *benchmark = diagnosis->benchmark;
	struct ceiling_terms usual = inspection->bound, utmost = inspection->bound;

	diagnosis->rate = benchmark_mean(benchmark);
	diagnosis->transfer_bytes =
		MIN(benchmark->transfer_bytes ?: CEILING_LARGEST_BYTES, LARGEST_TRANSFER_BYTES);
	diagnosis->ceiling =
		ceiling_in(inspection->bound, diagnosis->transfer_bytes, benchmark->direction);
	diagnosis->share = diagnosis->rate / diagnosis->ceiling;
	if (!inspection->terms.mps_bytes)
		usual.mps_bytes = MIN(usual.mps_bytes, USUAL_MPS_BYTES);
	if (use_of(diagnosis, usual) > 1)
		usual = inspection->bound;
	diagnosis->mps_bytes = usual.mps_bytes;
	diagnosis->use = use_of(diagnosis, usual);
	utmost.address_bits = 32;
	diagnosis->above_ceiling = use_of(diagnosis, utmost) > 1;
}

static const struct function *tightest_end(const struct diagnosis *diagnosis)
{
	return inspected_link_end(diagnosis->inspection->tightest);
}

static void state_use(struct explanation *cause, const struct diagnosis *diagnosis)
{
	const struct inspection *inspection = diagnosis->inspection;

	TEXT_ADD(cause->evidence, "%sThe rate takes %s of the %s link", *cause->evidence ? " " : "",
		 format_percent(diagnosis->use).text, link_format(inspection->tightest->now).text);
	if (diagnosis->benchmark->busier_share)
		TEXT_ADD(cause->evidence, " in its busier direction");
	if (!inspection->terms.mps_bytes)
		TEXT_ADD(cause->evidence, ", if its unknown MPS is %u B", diagnosis->mps_bytes);
	TEXT_ADD(cause->evidence, ".");
}

static void explain_excess(struct diagnosis *diagnosis)
{
	const struct inspected_link *link = diagnosis->inspection->tightest;
	const struct function *end = tightest_end(diagnosis);
	struct explanation *cause =
		diagnosis_add(diagnosis, ODDS_LEADS, "not_the_link", NULL, "something else");
	unsigned int best = link->best.generation ?: end->hop.max_link.generation;

	TEXT_SET(
		cause->evidence,
		"This rate cannot cross the %s link at %s. It may be that of a cache, of compressed data, or of another device.",
		link_format(link->now).text, function_label(end).text);
	if (link->now.generation == 1 && (link->is_logged || end != diagnosis->inspection->device))
		TEXT_ADD(
			cause->evidence,
			" Or that link is a Thunderbolt or USB4 tunnel, which reports gen1 whatever it carries.");
	if (!diagnosis->benchmark->direction)
		TEXT_ADD(cause->evidence,
			 " If it is the sum of two directions, give --direction both.");
	if (!diagnosis->watched && link->now.generation < best)
		TEXT_SET(
			cause->experiment,
			"look at the link under load, for it may have been read while it idled below its speed of gen%u",
			best);
	else
		TEXT_SET(
			cause->experiment,
			"check the device and the unit, and bypass caches, as fio's direct=1 does");
}

static bool fills_tunnel(const struct diagnosis *diagnosis)
{
	return one_way_rate(diagnosis) >=
	       TUNNEL_LEAST_SHARE * tunnel_rate(inspection_tunnel(diagnosis->inspection));
}

static void explain_tunnel(struct diagnosis *diagnosis)
{
	const struct inspected_link *tunnel = inspection_tunnel(diagnosis->inspection);
	struct explanation *cause;

	cause = diagnosis_add(diagnosis, ODDS_LEADS, "tunnel", inspected_link_end(tunnel),
			      "the Thunderbolt or USB4 tunnel");
	TEXT_SET(
		cause->evidence,
		"The path runs through a tunnel at %s. It carries about %s each way, whatever its ports report.",
		function_label(cause->at).text, format_rate(tunnel_rate(tunnel)).text);
	TEXT_SET(cause->experiment,
		 "unplug any displays on that port, or try the card in a plain slot");
}

/* Whether @remark is about what makes the tightest link as tight as it is. */
static bool tightens(const struct inspection *inspection, const struct remark *remark)
{
	const struct inspected_link *link = remark->link;

	if (!link || link_capacity(link->now) != link_capacity(inspection->tightest->now))
		return false;
	return strcmp(remark->id, "port_limit") || (link->now.generation == link->best.generation &&
						    link->now.width == link->best.width);
}

static void explain_slow_link(struct diagnosis *diagnosis, const struct remark *remark)
{
	const struct inspected_link *link = remark->link;
	struct explanation *cause = diagnosis_add(diagnosis, ODDS_LEADS, remark->id, remark->at,
						  "a link that runs below its capability");
	const char *experiment =
		"try the card in another slot, with no riser, and read its link under load";

	if (!strcmp(remark->id, "port_limit")) {
		cause->summary = "a slot that can do less than the card";
		experiment = "try the card in a faster or wider slot";
	} else if (!strcmp(remark->id, "upstream_link")) {
		cause->summary = "a narrow link upstream";
		experiment = "try the card in a slot that is wired to the CPU";
	} else if (link->now.width == link->best.width) {
		experiment = "fix the slot's speed in firmware, and read the link under load";
	}
	TEXT_SET(cause->evidence, "%s", remark->text);
	state_use(cause, diagnosis);
	TEXT_SET(cause->experiment, "%s", experiment);
}

static void explain_slow_links(struct diagnosis *diagnosis, const struct remarks *remarks)
{
	for (unsigned int i = 0; i < remarks->count; i++)
		if (tightens(diagnosis->inspection, &remarks->item[i]))
			explain_slow_link(diagnosis, &remarks->item[i]);
}

static void explain_full_link(struct diagnosis *diagnosis)
{
	const struct inspection *inspection = diagnosis->inspection;
	struct explanation *cause = diagnosis_add(diagnosis, ODDS_LEADS, "at_ceiling",
						  tightest_end(diagnosis),
						  "the link, which is full");
	double large = ceiling_in(inspection->bound, CEILING_LARGEST_BYTES,
				  diagnosis->benchmark->direction);

	state_use(cause, diagnosis);
	TEXT_ADD(cause->evidence,
		 " Acks and flow control take about 5%%, and descriptors some more.");
	if (diagnosis->ceiling < DIAGNOSIS_FULL * large)
		TEXT_SET(cause->experiment, "use larger transfers, whose ceiling is %s",
			 format_rate(large).text);
	else
		TEXT_SET(cause->experiment,
			 "run the link one generation slower, and see the rate fall with it");
}

/* The standard line rate, in Gb/s, of which the rate is the usual payload; or 0. */
static double line_rate(const struct diagnosis *diagnosis)
{
	static const double rates[] = { 0.1, 1, 2.5, 5, 10, 25, 40, 50, 100, 200, 400, 800 };
	double gigabits = one_way_rate(diagnosis) * 8 / 1e9;

	if (diagnosis->inspection->device->hop.identity.role != ROLE_NETWORK)
		return 0;
	for (size_t i = 0; i < ARRAY_SIZE(rates); i++)
		if (gigabits >= LINE_LEAST_SHARE * rates[i] &&
		    gigabits <= LINE_MOST_SHARE * rates[i])
			return rates[i];
	return 0;
}

/* Such as "10G", "2.5GbE" or "10-Gigabit" */
static bool names_line_rate(const struct function *device, double gigabits)
{
	char word[16];

	if (device->hop.identity.traits & TRAIT_GIGABIT)
		return gigabits == 1;
	return strstr(device->name, TEXT_SET(word, " %gG", gigabits)) ||
	       strstr(device->name, TEXT_SET(word, " %g-Gig", gigabits)) ||
	       strstr(device->name, TEXT_SET(word, " %g Gig", gigabits));
}

static void explain_line_rate(struct diagnosis *diagnosis, double gigabits)
{
	struct explanation *cause = diagnosis_add(diagnosis, ODDS_LEADS, "not_the_link", NULL,
						  "the network's line rate");

	TEXT_SET(cause->evidence,
		 "The rate is what a network of %g Gb/s carries after its headers.", gigabits);
	TEXT_SET(cause->experiment,
		 "see whether `ethtool` gives the speed as %g Mb/s at either end", gigabits * 1000);
}

/* What could still make the link the limit, though it does not look full. */
static void add_doubts(struct explanation *cause, const struct diagnosis *diagnosis)
{
	const struct inspection *inspection = diagnosis->inspection;
	const struct benchmark *benchmark = diagnosis->benchmark;
	struct ceiling ceiling = ceiling_at(inspection->bound, diagnosis->transfer_bytes);
	unsigned int tags = function_tags_at_least(inspection->device);
	bool reads = benchmark->direction == DIRECTION_READ;

	if (reads && diagnosis_round_trip(diagnosis, tags) <= LONG_ROUND_TRIP_S)
		TEXT_ADD(cause->evidence,
			 " Its %u tags carry no more than this over a round trip of %s.", tags,
			 format_time(diagnosis_round_trip(diagnosis, tags)).text);
	if (reads && diagnosis->rate >= DIAGNOSIS_FULL * ceiling.read_split)
		TEXT_ADD(cause->evidence,
			 " The link is full after all if the host cuts its completions at 64 B.");
	if (benchmark->direction == DIRECTION_BOTH && !benchmark->busier_share &&
	    diagnosis->rate >= DIAGNOSIS_FULL * ceiling.write)
		TEXT_ADD(cause->evidence,
			 " If most of the rate goes one way, that direction may be full.");
	if (!benchmark->transfer_bytes)
		TEXT_ADD(cause->evidence,
			 " Transfers under 256 B have a lower ceiling: give --transfer.");
	if (inspection_tunnel(inspection))
		TEXT_ADD(
			cause->evidence,
			" The tunnel carries about %s, unless displays or a slower cable take from that.",
			format_rate(tunnel_rate(inspection_tunnel(inspection))).text);
	else if (!inspection->reaches_root && !inspection->tightest->is_logged)
		TEXT_ADD(
			cause->evidence,
			" The path is not known up to the root, so a link upstream may be tighter.");
}

static void explain_rest(struct diagnosis *diagnosis)
{
	const struct inspection *inspection = diagnosis->inspection;
	const struct hop *hop = &inspection->device->hop;
	struct explanation *cause;

	/* A link that exists and is not known may well be the cause. */
	if (isnan(diagnosis->use) && hop_has_link(hop) &&
	    !(hop->identity.traits & TRAIT_PARAVIRTUAL))
		return;
	cause = diagnosis_add(diagnosis, ODDS_OTHERWISE, "not_the_link", NULL,
			      "not the link, but the device, the host or the benchmark");
	if (isnan(diagnosis->use)) {
		TEXT_SET(cause->evidence, "The device has no real link.");
	} else {
		state_use(cause, diagnosis);
		add_doubts(cause, diagnosis);
	}
	if (diagnosis->watched)
		TEXT_SET(
			cause->experiment,
			"keep more and larger transfers in flight, and see whether a CPU is saturated");
	else
		TEXT_SET(
			cause->experiment,
			"run the benchmark under `pcie-gate inspect %s -- COMMAND`, which sees the NUMA nodes and the IOMMU",
			inspection->device->has_address ? address_format(hop->address).text :
							  "ADDR");
}

void diagnosis_make(struct diagnosis *diagnosis)
{
	const struct inspection *inspection = diagnosis->inspection;
	double gigabits;

	diagnosis->count = 0;
	set_figures(diagnosis);
	gigabits = line_rate(diagnosis);
	if (diagnosis->above_ceiling) {
		explain_excess(diagnosis);
		return;
	}
	if (gigabits && names_line_rate(inspection->device, gigabits)) {
		explain_line_rate(diagnosis, gigabits);
		return;
	}
	if (fills_tunnel(diagnosis)) {
		explain_tunnel(diagnosis);
	} else if (diagnosis->use >= DIAGNOSIS_BUSY) {
		explain_slow_links(diagnosis, &inspection->findings);
		explain_slow_links(diagnosis, &inspection->notes);
	}
	if (diagnosis->use >= DIAGNOSIS_FULL) {
		explain_full_link(diagnosis);
		return;
	}
	if (fills_tunnel(diagnosis))
		return;
	if (gigabits)
		explain_line_rate(diagnosis, gigabits);
	if (!diagnosis->count)
		explain_rest(diagnosis);
	diagnosis_add_settings(diagnosis);
}
