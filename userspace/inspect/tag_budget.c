// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "inspect/tag_budget.h"

static void cap_request(struct tag_budget *budget, unsigned int limit, const char *source)
{
	if (!budget->terms.request_bytes || limit < budget->terms.request_bytes) {
		budget->terms.request_bytes = limit;
		budget->request_source = source;
	}
}

static void cap_tags(struct tag_budget *budget, const struct function *device)
{
	uint64_t pool = budget->usable_tags, least = function_tags_at_least(device);

	/* Every function may use 32. */
	if (pool && pool <= (least ?: 32))
		return;
	budget->usable_tags = function_tag_limit(device);
	budget->tags_at_least = least;
}

int tag_budget_deploy(struct tag_budget *budget, const struct inspection *inspection,
		      bool capped_at_mps, struct error *error)
{
	const struct hop *hop = &inspection->device->hop;

	if (!hop->mrrs_bytes || (capped_at_mps && !hop->mps_bytes))
		return error_set(error, "the %s of %s is unknown. %s",
				 hop->mrrs_bytes ? "MPS" : "MRRS",
				 function_label(inspection->device).text,
				 inspection->notes.count ? inspection->notes.item[0].text : "");
	budget->inspection = inspection;
	budget->request_source = "transfer";
	cap_request(budget, hop->mrrs_bytes, "mrrs");
	if (capped_at_mps)
		cap_request(budget, hop->mps_bytes, "mps");
	cap_tags(budget, inspection->device);
	budget->terms_at_mps = budget->terms;
	budget->terms_at_mps.request_bytes = fmin(budget->terms.request_bytes, hop->mps_bytes);
	budget->link_ceiling =
		ceiling_at(inspection->terms, (unsigned int)budget->terms.request_bytes).read;
	return 0;
}

enum tristate tag_budget_undersized(const struct tag_budget *budget, struct sizing terms)
{
	uint64_t required = sizing_required(terms);

	if (!required)
		return STATE_UNKNOWN;
	if (budget->usable_tags)
		return required > budget->usable_tags ? STATE_ON : STATE_OFF;
	return required <= budget->tags_at_least ? STATE_OFF : STATE_UNKNOWN;
}

enum tristate tag_budget_is_close(const struct tag_budget *budget)
{
	double margin = sizing_margin(budget->terms, budget->usable_tags);

	if (isnan(margin))
		return STATE_UNKNOWN;
	return fabs(margin) <= TAG_BUDGET_CLOSE_SHARE ? STATE_ON : STATE_OFF;
}
