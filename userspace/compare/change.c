// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "compare/change.h"
#include "metrics/device_metrics.h"

#define SETUP_TEXT_BYTES (2 * SETUP_VALUE_BYTES + 16)

struct formatted format_figure(double value, const char *unit)
{
	struct formatted out = format_number(value);

	if (!strcmp(unit, RATE_UNIT))
		return format_rate(value);
	if (!strcmp(unit, "s"))
		return format_time(value);
	if (value > 0 && value < 0.01)
		TEXT_SET(out.text, "%.3g", value);
	if (*unit && !isnan(value))
		TEXT_ADD(out.text, "%s%s", *unit == '%' ? "" : " ", unit);
	return out;
}

struct formatted format_change(double change)
{
	struct formatted out = format_percent(change);

	if (strcmp(out.text, "0%") && isfinite(change))
		TEXT_SET(out.text, "%+.*f%%", fabs(change) < 0.01 ? 2 : 1, 100 * change);
	return out;
}

struct formatted format_effect(const struct effect *effect)
{
	const struct formatted from_zero = { "from 0" };

	return effect->a == 0 && effect->b > 0 ? from_zero : format_change(effect->change);
}

struct formatted format_interval(struct interval interval)
{
	struct formatted out = { "none" };

	if (isfinite(interval.low) && isfinite(interval.high))
		TEXT_SET(out.text, "%s to %s", format_change(interval.low).text,
			 format_change(interval.high).text);
	return out;
}

void effect_add_json(struct json_object *to, const struct effect *effect)
{
	json_add_number(to, "a", effect->a);
	json_add_number(to, "b", effect->b);
	json_add_number(to, "change_percent", 100 * effect->change);
	json_add_interval(to, "ci95_percent", 100 * effect->interval.low,
			  100 * effect->interval.high);
}

void notes_add_json(struct json_object *to, const char *key, const struct notes *notes)
{
	struct json_object *array = json_add_array(to, key);

	for (unsigned int i = 0; i < notes->count; i++)
		json_add_text(array, NULL, notes->text[i]);
}

static const char *describe(const struct setup_value *value, const char *unknown, char *text)
{
	if (*value->other)
		return text_set(text, SETUP_TEXT_BYTES, "varies: %s; %s", value->first,
				value->other);
	return *value->first ? value->first : unknown;
}

void setups_add_json(struct json_object *to, const struct setup *a, const struct setup *b)
{
	struct json_object *array = json_add_array(to, "setup"), *entry;
	char text[SETUP_TEXT_BYTES];

	for (enum setup_item item = 0; item < SETUP_COUNT; item++) {
		const struct setup_value *from = &a->item[item], *into = &b->item[item];

		if (!*from->first && !*into->first)
			continue;
		entry = json_add_object(array, NULL);
		json_add_text(entry, "name", setup_item_name(item));
		json_add_text(entry, "a", describe(from, NULL, text));
		json_add_text(entry, "b", describe(into, NULL, text));
		if (*from->first && *into->first)
			json_add_bool(entry, "changed", !setup_value_equal(from, into));
		else
			json_add_null(entry, "changed");
	}
}

void setups_describe(struct document *document, const char *titles, const struct setup *a,
		     const struct setup *b)
{
	char text[SETUP_TEXT_BYTES], same[2 * SETUP_TEXT_BYTES] = "";
	bool differs = false;

	for (enum setup_item item = 0; item < SETUP_COUNT; item++) {
		const struct setup_value *from = &a->item[item], *into = &b->item[item];

		if (setup_value_equal(from, into)) {
			if (*from->first)
				TEXT_JOIN(same, ", ", "%s %s", setup_item_name(item),
					  describe(from, NULL, text));
			continue;
		}
		if (!differs)
			document_table(document, titles);
		differs = true;
		document_cell(document, "%s", setup_item_name(item));
		document_cell(document, "%s", describe(from, "unknown", text));
		document_cell(document, "%s", describe(into, "unknown", text));
	}
	if (*same)
		document_field(document, "Unchanged", "%s", same);
	else if (!differs)
		document_field(document, "Set-up", "not recorded");
}
