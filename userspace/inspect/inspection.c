// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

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
						 function_at(inspection, found->upper), found->now,
						 found->best };
		if (!isnan(link_capacity(link->now)) &&
		    (!tightest || link_capacity(link->now) < link_capacity(tightest->now)))
			inspection->tightest = link;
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
		inspection->path.hop[inspection->hop_count] = hop->hop;
		inspection->hop[inspection->hop_count++] = hop;
		top = hop->hop.type;
	}
	inspection->path.count = inspection->hop_count;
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
