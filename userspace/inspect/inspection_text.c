// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/unknown.h"
#include "inspect/inspection_report.h"

struct formatted format_function_type(const struct function *function)
{
	const char *name = hop_type_name(function->hop.type) ?: "unknown";
	struct formatted out = {};

	TEXT_SET(out.text, "%s", function->hop.is_virtual ? "virtual function" : name);
	for (char *c = out.text; (c = strchr(c, '_'));)
		*c = ' ';
	return out;
}

static struct formatted format_bytes(unsigned int bytes)
{
	return format_size(known(bytes));
}

static struct formatted format_tags(const struct function *function)
{
	unsigned int least = function_tags_at_least(function);
	struct formatted out = { "unknown" };

	if (least)
		TEXT_SET(out.text, function_tag_limit(function) ? "%u" : "%u or 768", least);
	return out;
}

static struct formatted format_link(const struct function *function, struct link link)
{
	return hop_has_link(&function->hop) ? link_format(link) : (struct formatted){ "none" };
}

static struct formatted format_place(const struct function *function)
{
	struct formatted out = function_label(function);

	if (!function->has_address)
		TEXT_SET(out.text, "line %" PRIu64, function->line);
	else if (function->readings > 1)
		TEXT_ADD(out.text, " (%u of %u)", function->reading, function->readings);
	return out;
}

void inspection_start_table(struct document *document)
{
	document_table(document, "function|type|link|could do|>MPS|>supports|>MRRS|>tags");
}

void inspection_describe_row(struct document *document, const struct function *function)
{
	const struct hop *hop = &function->hop;

	document_cell(document, "%s", format_place(function).text);
	document_cell(document, "%s", format_function_type(function).text);
	document_cell(document, "%s",
		      function->no_lanes || (function->is_empty && !function->child) ?
			      "down" :
			      format_link(function, hop->link).text);
	document_cell(document, "%s", format_link(function, hop->max_link).text);
	document_cell(document, "%s", format_bytes(hop->mps_bytes).text);
	document_cell(document, "%s", format_bytes(hop->max_mps_bytes).text);
	document_cell(document, "%s", format_bytes(hop->mrrs_bytes).text);
	document_cell(document, "%s", format_tags(function).text);
}

static void describe_heading(struct document *document, const struct function *device)
{
	document_heading(document, "%s%s%s", format_place(device).text, *device->name ? " " : "",
			 device->name);
}

static void describe_links(struct document *document, const struct inspection *inspection)
{
	for (unsigned int i = 0; i < inspection->link_count; i++) {
		const struct inspected_link *link = &inspection->link[i];
		struct link best = { link->best.generation, link->best.width, STATE_UNKNOWN };
		char text[256];

		if (!link->now.width || link->kind != LINK_REAL ||
		    (!i && inspection_link_is_down(inspection)))
			continue;
		TEXT_SET(text, "%s at %s, %s", link_format(link->now).text,
			 format_place(inspected_link_end(link)).text,
			 format_rate(link_capacity(link->now)).text);
		if (best.generation || best.width)
			TEXT_ADD(text, "; both ends could do %s", link_format(best).text);
		document_field(document, link == inspection->tightest ? "Tightest link" : "Link",
			       "%s", text);
	}
}

void remarks_describe(struct document *document, const char *label, const struct remarks *remarks)
{
	for (unsigned int i = 0; i < remarks->count; i++)
		document_field(document, label, "%s", remarks->item[i].text);
}

static void describe_ceilings(struct document *document, const struct inspection *inspection)
{
	struct ceiling_terms terms = inspection->bound;
	struct ceiling first = ceiling_at(terms, CEILING_SMALLEST_BYTES);

	if (isnan(first.write) && isnan(first.read_split))
		return;
	document_table(document, ">transfer|>write ceiling|>read ceiling|>in 64 B completions");
	for (unsigned int size = CEILING_SMALLEST_BYTES; size <= CEILING_LARGEST_BYTES; size *= 2) {
		struct ceiling ceiling = ceiling_at(terms, size);

		document_cell(document, "%u B", size);
		document_cell(document, "%s", format_rate(ceiling.write).text);
		document_cell(document, "%s", format_rate(ceiling.read).text);
		document_cell(document, "%s", format_rate(ceiling.read_split).text);
	}
	document_paragraph(document, "Acks, flow control and skips take about a further 5%%.");
	if (!inspection->terms.mps_bytes || !inspection->terms.mrrs_bytes)
		document_paragraph(
			document,
			"Sizes that are unknown are taken at their largest: an MPS of %u B, and an MRRS of %u B.",
			terms.mps_bytes, terms.mrrs_bytes);
}

void inspection_describe(struct document *document, const struct inspection *inspection)
{
	describe_heading(document, inspection->device);
	inspection_describe_body(document, inspection);
}

void inspection_describe_body(struct document *document, const struct inspection *inspection)
{
	inspection_start_table(document);
	for (unsigned int i = 0; i < inspection->hop_count; i++)
		inspection_describe_row(document, inspection->hop[i]);
	describe_links(document, inspection);
	remarks_describe(document, "Finding", &inspection->findings);
	if (!inspection->findings.count && inspection->device->is_express)
		document_field(document, "Findings", "none in what is known");
	remarks_describe(document, "Note", &inspection->notes);
	describe_ceilings(document, inspection);
}

void inspection_describe_briefly(struct document *document, const struct inspection *inspection)
{
	const struct function *device = inspection->device;

	if (!inspection->findings.count)
		return;
	describe_heading(document, device);
	for (unsigned int i = 0; i < inspection->findings.count; i++)
		document_paragraph(document, "%s", inspection->findings.item[i].text);
}
