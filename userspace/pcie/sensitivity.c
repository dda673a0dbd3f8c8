// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "base/quantity.h"
#include "base/unknown.h"
#include "pcie/sensitivity.h"

enum tristate tags_undersized(uint64_t required, uint64_t usable_tags)
{
	if (!required || !usable_tags)
		return STATE_UNKNOWN;
	return required > usable_tags ? STATE_ON : STATE_OFF;
}

void sensitivity_describe(struct document *document, struct sizing terms, uint64_t usable_tags)
{
	static const char *const words[] = {
		[STATE_UNKNOWN] = "unknown", [STATE_OFF] = "enough", [STATE_ON] = "too few"
	};
	struct sensitivity rows[SIZING_SENSITIVITY_ROWS];
	char titles[96] = "change|>rate|>round trip|>request|>tags needed";

	if (usable_tags)
		TEXT_ADD(titles, "|with %s", format_number((double)usable_tags).text);
	sizing_sensitivity(terms, rows);
	document_table(document, titles);
	for (const struct sensitivity *row = rows; row < rows + ARRAY_SIZE(rows); row++) {
		document_cell(document, "%s", row->change);
		document_cell(document, "%s", format_rate(known(row->terms.rate_bytes_per_s)).text);
		document_cell(document, "%s",
			      format_time(known(row->terms.time_ps) / PS_PER_SECOND).text);
		document_cell(document, "%s", format_size(row->terms.request_bytes ?: NAN).text);
		document_cell(document, "%s", format_number(known(row->required)).text);
		if (usable_tags)
			document_cell(document, "%s",
				      words[tags_undersized(row->required, usable_tags)]);
	}
}

void sensitivity_add_json(struct json_object *object, struct sizing terms, uint64_t usable_tags)
{
	struct json_object *array = json_add_array(object, "sensitivity");
	struct sensitivity rows[SIZING_SENSITIVITY_ROWS];

	sizing_sensitivity(terms, rows);
	for (const struct sensitivity *row = rows; row < rows + ARRAY_SIZE(rows); row++) {
		struct json_object *item = json_add_object(array, NULL);

		json_add_text(item, "change", row->change);
		json_add_known(item, "rate_bytes_per_s", row->terms.rate_bytes_per_s);
		json_add_number(item, "round_trip_ns", known(row->terms.time_ps) / 1000);
		json_add_number(item, "request_bytes", row->terms.request_bytes ?: NAN);
		json_add_known(item, "required_tags", row->required);
		json_add_tristate(item, "undersized", tags_undersized(row->required, usable_tags));
	}
}
