// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>

#include "inspect/diagnosis_report.h"
#include "pcie/host_facts_json.h"

#define LEAD_BYTES (2 * NOTE_BYTES)

static char *word_lead(const struct diagnosis *diagnosis, char *text)
{
	const struct explanation *first = diagnosis->cause;
	struct formatted rate = format_rate(diagnosis->rate);

	if (isnan(diagnosis->share))
		text_set(text, LEAD_BYTES, "%s has no known ceiling here", rate.text);
	else
		text_set(text, LEAD_BYTES, "%s is %s of the ceiling of %s", rate.text,
			 format_percent(diagnosis->share).text,
			 format_rate(diagnosis->ceiling).text);
	if (diagnosis->above_ceiling)
		return text_add(text, LEAD_BYTES,
				"; the link cannot carry that, so something else was measured: %s.",
				first->experiment);
	if (!diagnosis->count)
		return text_add(
			text, LEAD_BYTES,
			", so no cause can be named: give `sudo lspci -vv` of the whole machine.");
	return text_add(text, LEAD_BYTES, "; the likeliest cause is %s; to confirm it, %s.",
			first->summary, first->experiment);
}

void diagnosis_describe_lead(struct document *document, const struct diagnosis *diagnosis)
{
	char text[LEAD_BYTES];

	document_paragraph(document, "%s", word_lead(diagnosis, text));
}

static void describe_rate(struct document *document, const struct diagnosis *diagnosis)
{
	static const char *const directions[] = {
		[DIRECTION_UNKNOWN] = "in a direction that is not known (see --direction)",
		[DIRECTION_READ] = "read by the device from the host",
		[DIRECTION_WRITE] = "written by the device to the host",
		[DIRECTION_BOTH] = "as the sum of both directions",
	};
	const struct benchmark *benchmark = diagnosis->benchmark;
	char text[NOTE_BYTES];

	TEXT_SET(text, "%s, %s", format_rate(diagnosis->rate).text,
		 directions[benchmark->direction]);
	if (benchmark->transfer_bytes)
		TEXT_ADD(text, ", in transfers of %" PRIu64 " B", benchmark->transfer_bytes);
	if (benchmark->tool)
		TEXT_ADD(text, "; from %s", benchmark->tool);
	if (benchmark->is_fastest)
		TEXT_ADD(text, ", its fastest test");
	if (benchmark->count > 1)
		TEXT_ADD(text, ", the mean of %zu runs", benchmark->count);
	document_field(document, "Measured", "%s", text);
}

static const char *state_name(enum tristate state)
{
	static const char *const names[] = {
		[STATE_UNKNOWN] = "unknown", [STATE_OFF] = "off", [STATE_ON] = "on"
	};

	return names[state];
}

static void describe_errors(struct document *document, const struct host_facts *host)
{
	if (host->link_errors)
		document_field(document, "Link errors",
			       "%" PRIu64 " during the run, most at %s (%s)", host->link_errors,
			       address_format(host->errors_at).text,
			       format_link_errors(host->error_kinds).text);
	else if (host->counts_errors)
		document_field(document, "Link errors", "none during the run");
	else
		document_field(document, "Link errors",
			       "none seen, but they may be masked, or not counted by Linux");
}

static void describe_host(struct document *document, const struct diagnosis *diagnosis)
{
	const struct host_facts *host = diagnosis->host;
	char text[NOTE_BYTES];

	TEXT_SET(text, "machine %s; device %s", format_nodes(host->nodes).text,
		 format_nodes(host->device_nodes).text);
	if (diagnosis->watched)
		TEXT_ADD(text, "; command %s; its memory %s", format_nodes(host->cpu_nodes).text,
			 format_nodes(host->memory_nodes).text);
	document_field(document, "NUMA nodes", "%s", text);
	document_field(document, "IOMMU", "%s", iommu_mode_name(host->iommu) ?: "unknown");
	document_field(document, "Settings", "ASPM %s; relaxed ordering %s; ACS redirect %s",
		       state_name(host->aspm), state_name(host->relaxed_ordering),
		       state_name(host->acs_redirect));
	if (diagnosis->watched)
		describe_errors(document, host);
	if (diagnosis->inspection->device->gap == GAP_NEEDS_ROOT)
		document_field(
			document, "Needs root",
			"MPS, MRRS, tags, relaxed ordering, ACS, the links upstream, masked errors, and ASPM where Linux does not control it");
}

void diagnosis_describe(struct document *document, const struct diagnosis *diagnosis)
{
	describe_rate(document, diagnosis);
	for (unsigned int i = 0; i < diagnosis->count; i++) {
		const struct explanation *cause = &diagnosis->cause[i];

		if (i)
			document_field(document, "Or", "%s: %s To confirm it, %s.", cause->id,
				       cause->evidence, cause->experiment);
		else
			document_field(document, "Cause", "%s: %s", cause->id, cause->evidence);
	}
	if (diagnosis->host)
		describe_host(document, diagnosis);
}

void diagnosis_add_json(struct json_object *to, const struct diagnosis *diagnosis)
{
	const struct benchmark *benchmark = diagnosis->benchmark;
	struct json_object *causes;
	char text[LEAD_BYTES];

	json_add_text(to, "summary", word_lead(diagnosis, text));
	json_add_number(to, "measured_bytes_per_s", round(diagnosis->rate));
	json_add_number(to, "ceiling_bytes_per_s", round(diagnosis->ceiling));
	json_add_number(to, "share_of_ceiling", diagnosis->share);
	json_add_bool(to, "above_ceiling", diagnosis->above_ceiling);
	json_add_text(to, "direction", direction_name(benchmark->direction));
	json_add_known(to, "transfer_bytes", benchmark->transfer_bytes);
	json_add_text(to, "benchmark", benchmark->tool);
	json_add_count(to, "runs", benchmark->count);
	causes = json_add_array(to, "causes");
	for (const struct explanation *cause = diagnosis->cause;
	     cause < diagnosis->cause + diagnosis->count; cause++) {
		struct json_object *item = json_add_object(causes, NULL);

		json_add_text(item, "id", cause->id);
		json_add_text(item, "evidence", cause->evidence);
		json_add_text(item, "experiment", cause->experiment);
	}
	if (diagnosis->host)
		host_facts_add_json(json_add_object(to, "host"), diagnosis->host);
	else
		json_add_null(to, "host");
}
