// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/unknown.h"
#include "inspect/inspection_report.h"
#include "inspect/tag_budget_report.h"
#include "pcie/sensitivity.h"

static enum tristate link_too_slow(const struct tag_budget *budget)
{
	if (isnan(budget->link_ceiling))
		return STATE_UNKNOWN;
	return (double)budget->terms.rate_bytes_per_s > budget->link_ceiling ? STATE_ON : STATE_OFF;
}

static const char *judgement(const struct tag_budget *budget, struct sizing terms)
{
	static const char *const words[] = { [STATE_UNKNOWN] = "not known to be enough",
					     [STATE_OFF] = "enough",
					     [STATE_ON] = "undersized" };

	return words[tag_budget_undersized(budget, terms)];
}

static void describe_usable(struct document *document, const struct tag_budget *budget)
{
	struct sizing terms = budget->terms;

	if (budget->usable_tags)
		document_field(document, "Usable", "%" PRIu64 " tags: %s, a margin of %s",
			       budget->usable_tags, judgement(budget, terms),
			       format_percent(sizing_margin(terms, budget->usable_tags)).text);
	else if (budget->tags_at_least)
		document_field(document, "Usable", "%" PRIu64 " tags or more: %s",
			       budget->tags_at_least, judgement(budget, terms));
	else if (budget->inspection)
		document_field(document, "Usable", "unknown");
}

static void describe_device(struct document *document, const struct tag_budget *budget)
{
	const struct function *device = budget->inspection->device;
	const char *source = "--payload";

	if (!strcmp(budget->request_source, "mrrs"))
		source = "MRRS";
	else if (!strcmp(budget->request_source, "mps"))
		source = "MPS";
	document_field(document, "Device", "%s: MPS %s, MRRS %u B; %s sets the request size",
		       function_label(device).text, format_size(known(device->hop.mps_bytes)).text,
		       device->hop.mrrs_bytes, source);
}

static void describe_deployed(struct document *document, const struct tag_budget *budget)
{
	const struct inspection *inspection = budget->inspection;
	struct sizing at_mps = budget->terms_at_mps;

	if (at_mps.request_bytes && at_mps.request_bytes < budget->terms.request_bytes)
		document_field(document, "At MPS",
			       "%" PRIu64 " tags, if the engine caps its reads at %s: %s",
			       sizing_required(at_mps), format_size(at_mps.request_bytes).text,
			       judgement(budget, at_mps));
	if (link_too_slow(budget))
		document_field(document, "Link", "%s at %s carries at most %s in such reads%s",
			       link_format(inspection->tightest->now).text,
			       function_label(inspected_link_end(inspection->tightest)).text,
			       format_rate(budget->link_ceiling).text,
			       link_too_slow(budget) == STATE_ON ? ": too slow, whatever the tags" :
								   "");
	else
		document_field(document, "Link", "%s",
			       hop_has_link(&inspection->device->hop) ? "ceiling unknown" : "none");
	remarks_describe(document, "Finding", &inspection->findings);
	remarks_describe(document, "Note", &inspection->notes);
}

void tag_budget_describe(struct document *document, const struct tag_budget *budget)
{
	struct sizing terms = budget->terms;

	if (budget->inspection)
		describe_device(document, budget);
	document_field(document, "Required", "%" PRIu64 " tags = %s x %s / %s, rounded up",
		       sizing_required(terms), format_rate((double)terms.rate_bytes_per_s).text,
		       format_time((double)terms.time_ps / PS_PER_SECOND).text,
		       format_size(terms.request_bytes).text);
	describe_usable(document, budget);
	if (tag_budget_is_close(budget) == STATE_ON)
		document_field(
			document, "Close",
			"real cards differ from this arithmetic by up to %s: measure to be sure",
			format_percent(TAG_BUDGET_CLOSE_SHARE).text);
	if (budget->inspection)
		describe_deployed(document, budget);
	sensitivity_describe(document, terms, budget->usable_tags);
	document_paragraph(document, "Enough tags are necessary for the rate, but not sufficient.");
}

struct json_object *tag_budget_json(const struct tag_budget *budget)
{
	struct json_object *result = json_object_new_object();
	struct sizing terms = budget->terms;

	json_add_known(result, "rate_bytes_per_s", terms.rate_bytes_per_s);
	json_add_number(result, "round_trip_ns", (double)terms.time_ps / 1000);
	json_add_number(result, "request_bytes", terms.request_bytes);
	json_add_known(result, "required_tags", sizing_required(terms));
	json_add_known(result, "usable_tags", budget->usable_tags);
	json_add_tristate(result, "undersized", tag_budget_undersized(budget, terms));
	json_add_number(result, "margin_percent", 100 * sizing_margin(terms, budget->usable_tags));
	json_add_tristate(result, "close_call", tag_budget_is_close(budget));
	sensitivity_add_json(result, terms, budget->usable_tags);
	if (!budget->inspection)
		return result;
	json_add_text(result, "request_set_by", budget->request_source);
	json_add_known(result, "required_tags_at_mps", sizing_required(budget->terms_at_mps));
	json_add_tristate(result, "undersized_at_mps",
			  tag_budget_undersized(budget, budget->terms_at_mps));
	json_add_number(result, "link_ceiling_bytes_per_s", round(budget->link_ceiling));
	json_add_tristate(result, "link_too_slow", link_too_slow(budget));
	json_object_object_add(result, "device", inspection_json(budget->inspection));
	return result;
}
