// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/param.h>

#include "inspect/inspection.h"

struct remark *remark_add(struct remarks *remarks, const char *id, const struct function *at,
			  double loss, const char *format, ...)
{
	struct remark *remark;
	va_list args;

	remarks->count += remarks->count < ARRAY_SIZE(remarks->item);
	remark = &remarks->item[remarks->count - 1];
	remark->id = id;
	remark->at = at;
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

static void add_link(struct inspection *inspection, const struct function *lower,
		     const struct function *upper)
{
	struct inspected_link *link = &inspection->link[inspection->link_count++];
	/* The nearer end speaks first. */
	const struct function *near = upper == inspection->device ? upper : lower;
	const struct function *far = near == upper ? lower : upper;

	*link = (struct inspected_link){ lower, upper, near->hop.link, {} };
	if (!link->now.generation && !link->now.width && far)
		link->now = far->hop.link;
	if (lower && upper)
		link->best = (struct link){
			MIN(lower->hop.max_link.generation, upper->hop.max_link.generation),
			MIN(lower->hop.max_link.width, upper->hop.max_link.width), link->now.flit
		};
	if (!isnan(link_capacity(link->now)) &&
	    (!inspection->tightest ||
	     link_capacity(link->now) < link_capacity(inspection->tightest->now)))
		inspection->tightest = link;
}

static bool may_face_down(const struct function *function)
{
	return function && (hop_faces_down(&function->hop) || !function->hop.type);
}

/* Links and the buses inside switches take turns along a path. */
static void find_links(struct inspection *inspection)
{
	for (unsigned int i = 0; i < inspection->hop_count; i++) {
		const struct function *function = inspection->hop[i];

		if (hop_faces_down(&function->hop)) {
			if (!i)
				add_link(inspection, function->child, function);
		} else if (hop_has_link(&function->hop) &&
			   (function->hop.type || !function->secondary_bus || !i)) {
			bool paired = may_face_down(function->parent) &&
				      (function->hop.type || !function->secondary_bus);

			add_link(inspection, function, paired ? function->parent : NULL);
			i += paired;
		}
	}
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
	inspection->reaches_root = top == HOP_ROOT_PORT || top == HOP_INTEGRATED ||
				   top == HOP_EVENT_COLLECTOR;
	find_links(inspection);
	inspection->terms = (struct ceiling_terms){
		.mps_bytes = device->hop.mps_bytes,
		.mrrs_bytes = device->hop.mrrs_bytes,
		.address_bits = 64,
	};
	if (inspection->tightest && !device->no_lanes)
		inspection->terms.link = inspection->tightest->now;
	inspection_judge_links(inspection);
	inspection_judge_requests(inspection);
	inspection_note_gaps(inspection);
}
