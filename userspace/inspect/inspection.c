// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "inspect/inspection.h"

#define GIGABIT_BYTES_PER_S 125e6
#define FRAME_BYTES 1500
/* Room for descriptors, acks and flow control. */
#define GIGABIT_MARGIN 1.25
#define TUNNEL_MARGIN 1.3

struct remark *remark_add(struct remarks *remarks, const char *id, const struct function *at,
			  double loss, const char *format, ...)
{
	struct remark *remark;
	va_list args;

	remarks->count += remarks->count < ARRAY_SIZE(remarks->item);
	remark = &remarks->item[remarks->count - 1];
	remark->id = id;
	remark->at = at;
	remark->link = NULL;
	remark->loss = loss;
	va_start(args, format);
	vsnprintf(remark->text, sizeof(remark->text), format, args);
	va_end(args);
	return remark;
}

const struct function *inspected_link_end(const struct inspected_link *link)
{
	return link->lower ?: link->upper;
}

static const struct remark *find_remark(const struct remarks *remarks, const char *id)
{
	for (unsigned int i = 0; i < remarks->count; i++)
		if (!strcmp(remarks->item[i].id, id))
			return &remarks->item[i];
	return NULL;
}

const struct remark *inspection_finding(const struct inspection *inspection, const char *id)
{
	return find_remark(&inspection->findings, id);
}

const struct remark *inspection_remark(const struct inspection *inspection, const char *id)
{
	const struct remark *finding = inspection_finding(inspection, id);

	return finding ? finding : find_remark(&inspection->notes, id);
}

static bool is_fast_end(const struct function *end)
{
	return !end || end->hop.identity.traits & TRAIT_FAST_TUNNEL;
}

double tunnel_rate(const struct inspected_link *tunnel)
{
	if (!tunnel)
		return NAN;
	return is_fast_end(tunnel->lower) && is_fast_end(tunnel->upper) ? 6e9 : 3e9;
}

const struct inspected_link *inspection_tunnel(const struct inspection *inspection)
{
	const struct inspected_link *slowest = NULL;

	for (unsigned int i = 0; i < inspection->link_count; i++) {
		const struct inspected_link *link = &inspection->link[i];

		if (link->kind == LINK_TUNNEL &&
		    (!slowest || tunnel_rate(link) < tunnel_rate(slowest)))
			slowest = link;
	}
	return slowest;
}

static const struct function *function_at(const struct inspection *inspection,
					  const struct hop *hop)
{
	if (!hop)
		return NULL;
	if (inspection->device->child && hop == &inspection->device->child->hop)
		return inspection->device->child;
	return inspection->hop[hop - inspection->path.hop];
}

static void find_links(struct inspection *inspection)
{
	const struct function *child = inspection->device->child;
	struct path_links links;

	path_find_links(&inspection->path, child ? &child->hop : NULL, &links);
	for (unsigned int i = 0; i < links.count; i++) {
		const struct path_link *found = &links.link[i];
		struct inspected_link *link = &inspection->link[inspection->link_count++];
		const struct inspected_link *tightest = inspection->tightest;

		*link = (struct inspected_link){ function_at(inspection, found->lower),
						 function_at(inspection, found->upper),
						 found->now,
						 found->best,
						 found->kind,
						 .aspm = path_link_aspm(found) };
		if (link->kind == LINK_REAL && !isnan(link_capacity(link->now)) &&
		    (!tightest || link_capacity(link->now) < link_capacity(tightest->now)))
			inspection->tightest = link;
	}
}

/* The kernel's line is from when the driver loaded, so any link that lspci shows comes first. */
static void use_logged_link(struct inspection *inspection)
{
	struct inspected_link *link = &inspection->link[0];

	if (inspection->tightest || !inspection->device->logged.link.width ||
	    !inspection->link_count || link->kind)
		return;
	*link = (struct inspected_link){ inspection->device, .now = inspection->device->logged.link,
					 .is_logged = true };
	inspection->tightest = link;
}

/* A port's own MRRS does not bound the reads that pass through it. */
static void set_terms(struct inspection *inspection)
{
	const struct function *device = inspection->device;
	struct ceiling_terms *terms = &inspection->terms, *bound = &inspection->bound;

	*terms = (struct ceiling_terms){ .mps_bytes = device->hop.mps_bytes,
					 .mrrs_bytes = device->hop.mrrs_bytes,
					 .address_bits = 64 };
	if (inspection->tightest && !inspection_link_is_down(inspection))
		terms->link = inspection->tightest->now;
	*bound = *terms;
	if (!bound->mrrs_bytes || !function_is_endpoint(device))
		bound->mrrs_bytes = LINK_MAX_PAYLOAD_BYTES;
	if (bound->mps_bytes)
		return;
	bound->mps_bytes = LINK_MAX_PAYLOAD_BYTES;
	for (unsigned int i = 0; i < inspection->hop_count; i++) {
		const struct hop *hop = &inspection->path.hop[i];
		unsigned int most = hop->mps_bytes ?: hop->max_mps_bytes;

		if (most && most < bound->mps_bytes)
			bound->mps_bytes = most;
	}
}

bool inspection_link_is_down(const struct inspection *inspection)
{
	return inspection->device->no_lanes ||
	       (inspection->device->is_empty && !inspection->device->child);
}

/* Whether it is a gigabit card, and the link as it is carries all of its ports. */
static bool has_link_to_spare(const struct inspection *inspection)
{
	const struct function *device = inspection->device;
	unsigned int ports = device->hop.address.devfn % 8 + 1;

	if (device->parent && device->parent->sources > ports)
		ports = device->parent->sources;
	return device->hop.identity.traits & TRAIT_GIGABIT &&
	       ceiling_at(inspection->terms, FRAME_BYTES).write >=
		       GIGABIT_MARGIN * ports * GIGABIT_BYTES_PER_S;
}

static bool is_harmless(const struct inspection *inspection, const struct remark *finding)
{
	/* Settings that may make packets fail stay findings, however little the device moves. */
	if (strstr(finding->id, "mismatch"))
		return false;
	if (finding->link && link_capacity(finding->link->now) >=
				     TUNNEL_MARGIN * tunnel_rate(inspection_tunnel(inspection)))
		return true;
	/* What slows a port is a finding of the devices below it. */
	return inspection->device->child || has_link_to_spare(inspection);
}

static void demote_findings(struct inspection *inspection)
{
	struct remarks *findings = &inspection->findings;
	unsigned int kept = 0;

	for (unsigned int i = 0; i < findings->count; i++) {
		const struct remark *finding = &findings->item[i];

		if (!is_harmless(inspection, finding))
			findings->item[kept++] = *finding;
		else
			remark_add(&inspection->notes, finding->id, finding->at, NAN, "%s",
				   finding->text)
				->link = finding->link;
	}
	findings->count = kept;
}

static void judge(struct inspection *inspection)
{
	const struct function *device = inspection->device;

	if (function_moves_bulk(device) ||
	    (!function_is_endpoint(device) && !inspection_link_is_down(inspection)))
		inspection_judge_links(inspection);
	if (function_moves_bulk(device))
		inspection_judge_requests(inspection);
	demote_findings(inspection);
}

void inspection_make(const struct function *device, struct inspection *inspection)
{
	enum hop_type top = HOP_UNKNOWN;

	inspection->device = device;
	inspection->hop_count = 0;
	inspection->link_count = 0;
	inspection->tightest = NULL;
	inspection->findings.count = 0;
	inspection->notes.count = 0;
	for (const struct function *hop = device;
	     hop && inspection->hop_count < ARRAY_SIZE(inspection->hop); hop = hop->parent) {
		inspection->hop[inspection->hop_count++] = hop;
		top = hop->hop.type;
	}
	function_path(device, &inspection->path);
	inspection->reaches_root = top == HOP_ROOT_PORT || top == HOP_INTEGRATED ||
				   top == HOP_EVENT_COLLECTOR;
	find_links(inspection);
	use_logged_link(inspection);
	set_terms(inspection);
	inspection_note_gaps(inspection);
	judge(inspection);
}
