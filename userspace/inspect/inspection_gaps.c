// SPDX-License-Identifier: GPL-2.0-or-later
/* Notes on what an inspection does not know and how to get it, and on the state of its links. */
#include <math.h>

#include "inspect/inspection.h"

#define FULL_REPORT "`sudo lspci -vvxxxx`"

#define note(inspection, id, ...) \
	remark_add(&(inspection)->notes, id, (inspection)->device, NAN, __VA_ARGS__)

static void note_gap(struct inspection *inspection)
{
	const struct function *device = inspection->device;

	if (device->gap == GAP_NEEDS_ROOT && device->origin == ORIGIN_LIVE)
		note(inspection, "needs_root",
		     "Only root may read config space past its first 64 bytes: run this with sudo.");
	else if (device->gap == GAP_NEEDS_ROOT)
		note(inspection, "needs_root",
		     "lspci was denied access to the capabilities: rerun it as root with -vv.");
	else if (device->gap == GAP_CUT_SHORT)
		note(inspection, "cut_short",
		     "The dump is cut short, or lacks rows: rerun lspci as root with -xxx.");
	else if (device->gap == GAP_ALL_ONES)
		note(inspection, "no_answer",
		     "Config space reads as all ones: the device is powered off, or has gone.");
	else if (device->gap)
		note(inspection, "broken_capabilities",
		     "The capability list %s, so what lies beyond is unknown: the device's config "
		     "space is faulty, or the dump is damaged.",
		     device->gap == GAP_LOOP ? "loops" : "points out of range");
	if (device->conflict)
		note(inspection, "conflict", "The hex and the text disagree; the hex is used.");
}

static void list_if(const char **names, unsigned int *count, bool unknown, const char *name)
{
	if (unknown)
		names[(*count)++] = name;
}

static void note_unknown_values(struct inspection *inspection)
{
	const struct function *device = inspection->device;
	const struct hop *hop = &device->hop;
	bool has_link = hop_has_link(hop);
	const char *names[8];
	unsigned int count = 0;
	struct remark *remark;

	list_if(names, &count, has_link && !device->no_lanes && !hop->link.generation,
		"link speed");
	list_if(names, &count, has_link && !device->no_lanes && !hop->link.width, "link width");
	list_if(names, &count, has_link && (!hop->max_link.generation || !hop->max_link.width),
		"link capability");
	list_if(names, &count, !hop->mps_bytes, "MPS");
	list_if(names, &count, !hop->mrrs_bytes, "MRRS");
	list_if(names, &count, !hop->extended_tags, "Extended Tags");
	list_if(names, &count, !hop->ten_bit_tags, "10-bit tags");
	if (!count)
		return;
	remark = note(inspection, "unknown_values", "Not known:");
	for (unsigned int i = 0; i < count; i++)
		TEXT_ADD(remark->text, " %s%s", names[i], i + 1 < count ? "," : ".");
	if (device->origin >= ORIGIN_TEXT && !device->gap && !hop->is_virtual)
		TEXT_ADD(remark->text, " The text does not say; ask for all of " FULL_REPORT ".");
}

static void note_virtual(struct inspection *inspection)
{
	const struct function *physical = inspection->device->physical;

	if (physical)
		note(inspection, "virtual_function",
		     "A virtual function: link, MPS, MRRS and tag space are set by %s.",
		     function_label(physical).text);
	else
		note(inspection, "virtual_function",
		     "This looks like a virtual function, whose own registers do not show the link, "
		     "MPS, MRRS or tag space: inspect its physical function, on the host, as root.");
}

static void note_link(struct inspection *inspection)
{
	const struct function *device = inspection->device;
	const struct hop *hop = &device->hop;
	struct link link = inspection->tightest ? inspection->tightest->now : hop->link;

	if (!hop_has_link(hop))
		note(inspection, "no_link",
		     "It is part of the root complex: it has no link, and so no link ceiling.");
	else if (device->no_lanes)
		note(inspection, "link_down",
		     "The link shows no lanes: the slot is empty, or the link is down or exists only in name.");
	else if (inspection_link_is_down(inspection))
		note(inspection, "link_down",
		     "Nothing is plugged in, so the link's speed and width mean nothing.");
	/* No real function with 10-bit tags stops at the slowest link there is. */
	else if (inspection->link_count && inspection->link[0].kind == LINK_REAL &&
		 hop->max_link.generation == 1 && hop->max_link.width == 1 &&
		 (hop->can_complete_ten_bit == STATE_ON || hop->can_request_ten_bit == STATE_ON))
		note(inspection, "nominal_link",
		     "gen1 x1 is probably nominal, and the ceilings with it: a function behind a "
		     "card's own switch may report it. The real link is that of the switch's "
		     "upstream port.");
	if (link.flit == STATE_ON)
		note(inspection, "flit_mode",
		     "The link is in flit mode: 236 of each 256 bytes carry packets.");
	else if (link.generation >= LINK_FIRST_FLIT_ONLY_GENERATION)
		note(inspection, "flit_unknown",
		     "This speed needs flit mode, but its status bit is %s: no ceiling is given.",
		     link.flit ? "clear" : "not shown");
	else if (!link.flit && inspection->tightest)
		note(inspection, "flit_unknown",
		     "Flit mode is not shown; the ceilings take it to be off.");
}

static bool differ(unsigned int a, unsigned int b)
{
	return a && b && a != b;
}

static void note_kind(struct inspection *inspection, const struct inspected_link *link)
{
	const struct function *end = inspected_link_end(link);
	struct formatted label = function_label(end), now = link_format(link->now);

	if (link->kind == LINK_TUNNEL)
		remark_add(
			&inspection->notes, "tunnel", end, NAN,
			"The %s link at %s is nominal: it is a Thunderbolt or USB4 tunnel. That carries about %s each way, less any displays, whatever the ceilings say.",
			now.text, label.text, format_rate(tunnel_rate(link)).text);
	else if (link->kind == LINK_INNER)
		remark_add(
			&inspection->notes, "nominal_link", end, NAN,
			"The %s link at %s is probably nominal: it lies inside the GPU's chip. The real link is that of the card's upstream port, two hops up.",
			now.text, label.text);
	else if (link->kind == LINK_EMULATED)
		remark_add(
			&inspection->notes, "nominal_link", end, NAN,
			"The %s link at %s is nominal: the device is paravirtual, and sends no PCIe packets.",
			now.text, label.text);
	else if (link->is_logged)
		note(inspection, "logged_link",
		     "The link is the tightest of the path when the kernel logged it, and may have changed since.");
}

static void note_errors(struct inspection *inspection, const struct function *end)
{
	if (end && end->link_errors)
		remark_add(
			&inspection->notes, "link_errors", end, NAN,
			"%s has latched correctable link errors (%s). They are undated, and cost throughput only if they recur.",
			function_label(end).text, format_link_errors(end->link_errors).text);
}

static void note_links(struct inspection *inspection)
{
	for (unsigned int i = 0; i < inspection->link_count && !inspection_link_is_down(inspection);
	     i++) {
		const struct inspected_link *link = &inspection->link[i];

		note_kind(inspection, link);
		if (link->kind == LINK_REAL && link->aspm == STATE_ON)
			remark_add(
				&inspection->notes, "aspm", inspected_link_end(link), NAN,
				"ASPM is enabled on the link of %s. Waking it can slow traffic that comes in bursts.",
				function_label(inspected_link_end(link)).text);
		note_errors(inspection, link->lower);
		note_errors(inspection, link->upper);
	}
}

static void note_path(struct inspection *inspection)
{
	const struct function *top = inspection->hop[inspection->hop_count - 1];

	for (unsigned int i = 0; i < inspection->link_count; i++) {
		const struct inspected_link *link = &inspection->link[i];
		struct link far = link->lower && link->upper ? link->upper->hop.link : link->now;

		if (link->kind == LINK_REAL && (differ(far.generation, link->now.generation) ||
						differ(far.width, link->now.width)))
			note(inspection, "ends_differ",
			     "%s reports its link as %s, but its port as %s: one is emulated, or "
			     "the link changed in between.",
			     function_label(link->lower).text, link_format(link->now).text,
			     link_format(far).text);
	}
	if (!inspection->reaches_root && !inspection->device->gap &&
	    !(inspection->tightest && inspection->tightest->is_logged))
		note(inspection, "path_incomplete",
		     "No root port is known above %s, so a link upstream may be tighter.",
		     function_label(top).text);
}

void inspection_note_gaps(struct inspection *inspection)
{
	const struct function *device = inspection->device;

	note_gap(inspection);
	if (device->hop.type == HOP_CONVENTIONAL) {
		note(inspection, "not_express", "It has no PCI Express capability.");
		return;
	}
	if (device->hop.is_virtual)
		note_virtual(inspection);
	note_unknown_values(inspection);
	note_link(inspection);
	note_path(inspection);
	note_links(inspection);
}
