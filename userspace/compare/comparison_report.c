// SPDX-License-Identifier: GPL-2.0-or-later
#include "base/quantity.h"
#include "compare/change.h"
#include "compare/comparison_report.h"

static void describe_side(struct document *document, const struct compared *row, enum side side,
			  double mean)
{
	const struct compared_side *found = &row->side[side];

	if (!found->runs)
		document_cell(document, "%s",
			      found->state == METRIC_ABSENT ? "unknown" :
							      metric_state_name(found->state));
	else if (found->running < 1)
		document_cell(document, "%s (ran %s)", format_figure(mean, row->metric->unit).text,
			      format_percent(found->running).text);
	else
		document_cell(document, "%s", format_figure(mean, row->metric->unit).text);
}

static void describe_row(struct document *document, const struct compared *row)
{
	if (row->metric->occurrence)
		document_cell(document, "%s (%u)", row->metric->name, row->metric->occurrence + 1);
	else
		document_cell(document, "%s", row->metric->name);
	describe_side(document, row, SIDE_A, row->effect.a);
	describe_side(document, row, SIDE_B, row->effect.b);
	document_cell(document, "%s", format_effect(&row->effect).text);
	document_cell(document, "%s", format_interval(row->effect.interval).text);
}

void comparison_describe(struct document *document, const struct comparison *comparison)
{
	const struct sample_set *a = comparison->set[SIDE_A], *b = comparison->set[SIDE_B];

	setups_describe(document, "set-up|A|B", &a->setup, &b->setup);
	document_field(document, "Runs", "%zu of A, %zu of B", a->count, b->count);
	document_table(document, "metric|>A|>B|>change|95% interval");
	for (size_t i = 0; i < comparison->metrics.count; i++)
		if (comparison->row[i].side[SIDE_A].state != METRIC_ABSENT ||
		    comparison->row[i].side[SIDE_B].state != METRIC_ABSENT)
			describe_row(document, &comparison->row[i]);
	for (unsigned int i = 0; i < comparison->warnings.count; i++)
		document_field(document, "Warning", "%s", comparison->warnings.text[i]);
}

static void add_side(struct json_object *to, const struct comparison *comparison, size_t index,
		     enum side side)
{
	const struct compared_side *found = &comparison->row[index].side[side];
	const struct sample_set *set = comparison->set[side];
	char letter = side == SIDE_A ? 'a' : 'b', key[32];
	struct json_object *values;

	json_add_text(to, TEXT_SET(key, "%c_state", letter), metric_state_name(found->state));
	json_add_number(to, TEXT_SET(key, "%c_running_percent", letter), 100 * found->running);
	values = json_add_array(to, TEXT_SET(key, "%c_values", letter));
	for (size_t i = 0; i < set->count; i++)
		json_add_number(values, NULL, comparison_value(comparison, index, &set->sample[i]));
}

struct json_object *comparison_to_json(const struct comparison *comparison)
{
	const struct sample_set *a = comparison->set[SIDE_A], *b = comparison->set[SIDE_B];
	struct json_object *result = json_object_new_object(), *metrics;

	setups_add_json(result, &a->setup, &b->setup);
	json_add_known(result, "a_runs", a->count);
	json_add_known(result, "b_runs", b->count);
	metrics = json_add_array(result, "metrics");
	for (size_t i = 0; i < comparison->metrics.count; i++) {
		const struct compared *row = &comparison->row[i];
		struct json_object *entry = json_add_object(metrics, NULL);

		json_add_text(entry, "name", row->metric->name);
		json_add_text(entry, "unit", row->metric->unit);
		json_add_bool(entry, "derived", row->metric->derived);
		effect_add_json(entry, &row->effect);
		add_side(entry, comparison, i, SIDE_A);
		add_side(entry, comparison, i, SIDE_B);
	}
	notes_add_json(result, "warnings", &comparison->warnings);
	return result;
}
