// SPDX-License-Identifier: GPL-2.0-or-later
/* Findings about the sizes of a device's requests, and the tags that it may use. */
#include <math.h>

#include "inspect/inspection.h"

/* Config space does not hold the round trip. This one is typical, and easy to scale. */
#define EXAMPLE_ROUND_TRIP_S 0.000001

/* Shares do not depend on the link's rate, so they can be given where it is unknown. */
static struct ceiling large_transfers(struct ceiling_terms terms, unsigned int mps,
				      unsigned int mrrs)
{
	terms.link.generation = 3;
	terms.link.width = 1;
	terms.mps_bytes = mps;
	terms.mrrs_bytes = mrrs;
	return ceiling_at(terms, CEILING_LARGEST_BYTES);
}

static void add_mps_cost(struct remark *finding, struct ceiling_terms terms, unsigned int better)
{
	finding->loss = 1 - large_transfers(terms, terms.mps_bytes, 0).write /
				    large_transfers(terms, better, 0).write;
	TEXT_ADD(finding->text, " Against %u B, large writes lose %s", better,
		 format_percent(finding->loss).text);
	TEXT_ADD(finding->text,
		 ", and an engine that caps its reads at MPS needs %u times the tags.",
		 better / terms.mps_bytes);
}

/* The function on the path, or failing that elsewhere below its top, that supports just @mps. */
static const struct function *mps_holder(const struct inspection *inspection, unsigned int mps)
{
	const struct function *neighbour = inspection->hop[inspection->hop_count - 1]->least_mps;
	const struct hop *holder = path_mps_holder(&inspection->path);

	if (holder)
		return inspection->hop[holder - inspection->path.hop];
	return neighbour && neighbour->hop.max_mps_bytes == mps ? neighbour : NULL;
}

/* The most that the whole path supports, or 0 if a part of it is unknown. */
static unsigned int path_max_mps(const struct inspection *inspection)
{
	unsigned int least = inspection->reaches_root ? LINK_MAX_PAYLOAD_BYTES : 0;

	for (unsigned int i = 0; i < inspection->hop_count; i++)
		if (inspection->hop[i]->hop.max_mps_bytes < least)
			least = inspection->hop[i]->hop.max_mps_bytes;
	return least;
}

/* What MPS could rise to if those that support no more than now were out of the way. */
static unsigned int next_mps(const struct inspection *inspection)
{
	const struct hop *device = &inspection->device->hop;
	unsigned int next = device->max_mps_bytes;

	for (unsigned int i = 1; i < inspection->hop_count; i++) {
		unsigned int supported = inspection->hop[i]->hop.max_mps_bytes;

		if (supported > device->mps_bytes && supported < next)
			next = supported;
	}
	return next;
}

static void judge_mps(struct inspection *inspection)
{
	const struct function *device = inspection->device;
	unsigned int mps = device->hop.mps_bytes, own = device->hop.max_mps_bytes;
	unsigned int shared = path_max_mps(inspection);
	const struct function *holder = mps_holder(inspection, mps);
	struct remark *finding;

	if (!mps || mps >= own)
		return;
	finding = remark_add(&inspection->findings, holder ? "mps_held" : "mps_low",
			     holder ?: device, NAN, "MPS is %u B, though the device supports %u B",
			     mps, own);
	if (holder)
		TEXT_ADD(finding->text, ": it is held down by %s, which supports no more.",
			 function_label(holder).text);
	else if (shared > mps)
		TEXT_ADD(finding->text,
			 " and its whole path %u B: firmware or the kernel chose less "
			 "(see Linux's pci=pcie_bus_perf).",
			 shared);
	else
		TEXT_ADD(finding->text, "; a function that is not known here may hold it down.");
	add_mps_cost(finding, inspection->terms, next_mps(inspection));
}

static void judge_mismatch(struct inspection *inspection)
{
	const struct function *top = inspection->hop[inspection->hop_count - 1];
	unsigned int mps = inspection->device->hop.mps_bytes;

	for (unsigned int i = 1; i < inspection->hop_count; i++) {
		const struct function *above = inspection->hop[i];

		if (!above->hop.mps_bytes || above->hop.mps_bytes >= mps)
			continue;
		remark_add(&inspection->findings, "mps_mismatch", above, NAN,
			   "MPS is %u B, but only %u B at %s, which may reject larger writes as "
			   "malformed.",
			   mps, above->hop.mps_bytes, function_label(above).text);
		return;
	}
	/* The root makes completions as large as its own MPS and the request allow. */
	if (mps && top->hop.mps_bytes > mps && inspection->device->hop.mrrs_bytes > mps)
		remark_add(
			&inspection->findings, "mps_mismatch", top, NAN,
			"MPS is %u B, but %u B at %s, whose completions the device may reject as malformed. Match them, or lower MRRS to %u B.",
			mps, top->hop.mps_bytes, function_label(top).text, mps);
}

/* False if that is unknown, too. */
static bool tags_fill_link(const struct inspection *inspection, unsigned int tags)
{
	double rate = ceiling_at(inspection->bound, CEILING_LARGEST_BYTES).read;

	return (double)tags * inspection->terms.mrrs_bytes / rate >= LONG_ROUND_TRIP_S;
}

static void judge_mrrs(struct inspection *inspection)
{
	struct ceiling_terms terms = inspection->terms;
	unsigned int mps = terms.mps_bytes, mrrs = terms.mrrs_bytes;
	unsigned int usual = mps > DEFAULT_MRRS_BYTES ? mps : DEFAULT_MRRS_BYTES;
	struct remark *finding;
	bool harmless;
	double loss;

	if (!mrrs || mrrs >= usual)
		return;
	loss = 1 - large_transfers(terms, mps, mrrs).read / large_transfers(terms, mps, usual).read;
	harmless = loss <= 0 && tags_fill_link(inspection, LEAST_TAGS);
	finding = remark_add(
		harmless ? &inspection->notes : &inspection->findings, "small_mrrs",
		inspection->device, loss > 0 ? loss : NAN,
		"MRRS is %u B: large reads need %u times the tags that they would at %u B", mrrs,
		usual / mrrs, usual);
	if (loss > 0)
		TEXT_ADD(finding->text, ", and lose %s of the link to headers",
			 format_percent(loss).text);
	TEXT_ADD(finding->text, ".");
}

static void add_tag_cost(struct remark *finding, struct ceiling_terms terms, unsigned int tags)
{
	double in_flight = (double)tags * terms.mrrs_bytes;
	double link = ceiling_at(terms, CEILING_LARGEST_BYTES).read;

	if (!terms.mrrs_bytes)
		return;
	TEXT_ADD(finding->text, " With reads of %u B they carry at most %s over a round trip of %s",
		 terms.mrrs_bytes, format_rate(in_flight / EXAMPLE_ROUND_TRIP_S).text,
		 format_time(EXAMPLE_ROUND_TRIP_S).text);
	if (!isnan(link))
		TEXT_ADD(finding->text, ", and fill the link only up to a round trip of %s",
			 format_time(in_flight / link).text);
	TEXT_ADD(finding->text, ".");
}

static void judge_wide_tags(struct inspection *inspection)
{
	const struct function *device = inspection->device, *root = function_root_port(device);
	unsigned int usable = function_tags_at_least(device);

	if (root && usable < hop_tag_limit(&device->hop))
		remark_add(
			&inspection->findings, "tags_mismatch", root, NAN,
			"%s tags are enabled, but the root port %s cannot complete them: reads that use them may fail. Count on %u tags.",
			device->hop.fourteen_bit_tags == STATE_ON ? "14-bit" : "10-bit",
			function_label(root).text, usable ?: LEAST_TAGS);
}

static void judge_tags(struct inspection *inspection)
{
	const struct function *device = inspection->device, *root = function_root_port(device);
	const struct hop *hop = &device->hop;
	unsigned int tags = hop_tag_limit(hop);
	struct remarks *remarks = tags_fill_link(inspection, tags) ? &inspection->notes :
								     &inspection->findings;
	struct remark *remark;

	if (tags == 32 && hop->can_extend_tags == STATE_ON) {
		remark = remark_add(remarks, "extended_tags_off", device, NAN,
				    "Extended Tags are supported but disabled: 32 tags, not 256%s.",
				    hop->ten_bit_tags ? "" : ", unless 10-bit tags are on");
	} else if (tags && tags < 768 && hop->ten_bit_tags == STATE_OFF &&
		   hop->can_request_ten_bit == STATE_ON) {
		bool refused = root && root->hop.can_complete_ten_bit == STATE_OFF;

		/* 256 tags are too few only for small reads on the fastest links. */
		if (refused || !hop->mrrs_bytes || !inspection->tightest)
			remarks = &inspection->notes;
		remark = remark_add(remarks, "ten_bit_tags_off", device, NAN,
				    "10-bit tags are supported but disabled: %u tags, not 768.",
				    tags);
		if (refused)
			TEXT_ADD(remark->text,
				 " Leave them off: the root port %s cannot complete them.",
				 function_label(root).text);
	} else {
		return;
	}
	add_tag_cost(remark, inspection->terms, tags);
}

void inspection_judge_requests(struct inspection *inspection)
{
	judge_mps(inspection);
	judge_mismatch(inspection);
	judge_mrrs(inspection);
	judge_wide_tags(inspection);
	judge_tags(inspection);
}
