// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "compare/comparison.h"

/* perf prints the running share to two decimals of a percent. */
#define ALWAYS_RUNNING 0.99995
/* Of metrics times runs, which is more than the sets hold only if their runs differ. */
#define MAX_VALUES ((size_t)SIDE_COUNT * SAMPLE_SET_MAX_METRICS)

static int list_metrics(const struct sample *run, struct sample *all, struct error *error)
{
	for (size_t i = 0; i < run->count; i++) {
		const struct metric *metric = &run->metric[i];
		struct metric *known = sample_find(all, metric->name, metric->occurrence, i);

		if (!known && sample_add(all, metric, error))
			return -1;
		/* One that was not counted may have had no unit. */
		if (known && known->state != METRIC_COUNTED && metric->state == METRIC_COUNTED)
			*known = *metric;
	}
	return 0;
}

static double ns_in(const char *unit)
{
	if (!strcmp(unit, "ns"))
		return 1;
	return !strcmp(unit, "msec") ? 1e6 : NAN;
}

static const struct metric *find(const struct comparison *comparison, size_t index,
				 const struct sample *run)
{
	const struct metric *wanted = &comparison->metrics.metric[index];

	return sample_find(run, wanted->name, wanted->occurrence, index);
}

double comparison_value(const struct comparison *comparison, size_t index, const struct sample *run)
{
	const struct metric *metric = find(comparison, index, run);
	const char *unit = comparison->metrics.metric[index].unit;

	if (!metric)
		return NAN;
	if (!strcmp(metric->unit, unit))
		return metric->value;
	return metric->value * ns_in(metric->unit) / ns_in(unit);
}

static struct compared_side gather(struct comparison *comparison, size_t index, enum side side,
				   double *values)
{
	struct compared_side found = { .state = METRIC_ABSENT, .running = NAN };
	const struct sample_set *set = comparison->set[side];

	for (size_t i = 0; i < set->count; i++) {
		const struct metric *metric = find(comparison, index, &set->sample[i]);
		double value = comparison_value(comparison, index, &set->sample[i]);

		if (!isnan(value)) {
			values[found.runs++] = value;
			found.running = fmin(found.running, metric->running);
		} else if (metric && metric->state == METRIC_COUNTED) {
			notes_add(&comparison->warnings,
				  "%s is in \"%s\" and in \"%s\", which cannot be compared.",
				  metric->name, comparison->metrics.metric[index].unit,
				  metric->unit);
		} else if (metric) {
			found.state = metric->state;
		}
	}
	if (found.runs)
		found.state = METRIC_COUNTED;
	return found;
}

static bool is_multiplexed(const struct comparison *comparison, const struct compared *row)
{
	(void)comparison;
	return !row->metric->derived &&
	       fmin(row->side[SIDE_A].running, row->side[SIDE_B].running) < ALWAYS_RUNNING;
}

static bool is_patchy(const struct comparison *comparison, const struct compared *row)
{
	for (enum side side = 0; side < SIDE_COUNT; side++)
		if (row->side[side].runs && row->side[side].runs < comparison->set[side]->count)
			return true;
	return false;
}

static bool is_repeated(const struct comparison *comparison, const struct compared *row)
{
	(void)comparison;
	return row->metric->occurrence == 1;
}

static void warn_of(struct comparison *comparison,
		    bool (*applies)(const struct comparison *, const struct compared *),
		    const char *warning)
{
	const size_t most_named = 4;
	char names[NOTE_BYTES / 2] = "";
	size_t count = 0;

	for (size_t i = 0; i < comparison->metrics.count; i++)
		if (applies(comparison, &comparison->row[i]) && count++ < most_named)
			TEXT_JOIN(names, ", ", "%s", comparison->row[i].metric->name);
	if (count > most_named)
		TEXT_ADD(names, " and %zu more", count - most_named);
	if (count)
		notes_add(&comparison->warnings, "%s: %s.", warning, names);
}

static void warn_of_unread(struct comparison *comparison, enum side side)
{
	const struct unread *unread = &comparison->set[side]->unread;

	if (unread->count)
		notes_add(&comparison->warnings,
			  "Lines that look like counts were not read (%" PRIu64 " of %s): %s.",
			  unread->count, side == SIDE_A ? "A" : "B", unread->first);
}

static void warn(struct comparison *comparison)
{
	size_t a = comparison->set[SIDE_A]->count, b = comparison->set[SIDE_B]->count;
	struct notes *warnings = &comparison->warnings;
	bool comparable = false;

	for (size_t i = 0; i < comparison->metrics.count; i++)
		comparable |= !isnan(comparison->row[i].effect.estimate.value);
	if (!comparable)
		notes_add(warnings, "No metric was counted on both sides, so nothing is compared.");
	if (a == 1 || b == 1)
		notes_add(
			warnings,
			"One run %s gives no interval, so a change may be noise. Give two or more runs a side.",
			a == b ? "a side" : "on one side");
	notes_add(warnings, "This comparison was not randomised: whatever else changed between the "
			    "runs is in it too. `pcie-gate experiment` can test the cause.");
	warn_of_unread(comparison, SIDE_A);
	warn_of_unread(comparison, SIDE_B);
	warn_of(comparison, is_multiplexed,
		"These counters were multiplexed, so perf estimated them from part of the run");
	warn_of(comparison, is_patchy, "Some runs lack these, and the means are of the others");
	warn_of(comparison, is_repeated, "These appear twice in a run, and are matched in order");
	for (enum side side = 0; side < SIDE_COUNT; side++)
		for (unsigned int i = 0; i < comparison->set[side]->warnings.count; i++)
			notes_add(warnings, "%s", comparison->set[side]->warnings.text[i]);
}

int comparison_make(const struct sample_set *a, const struct sample_set *b,
		    struct comparison *comparison, struct error *error)
{
	double values[SIDE_COUNT][SAMPLE_SET_MAX_RUNS];

	*comparison = (struct comparison){ .set = { a, b } };
	for (enum side side = 0; side < SIDE_COUNT; side++)
		for (size_t i = 0; i < comparison->set[side]->count; i++)
			if (list_metrics(&comparison->set[side]->sample[i], &comparison->metrics,
					 error))
				return -1;
	if (comparison->metrics.count * (a->count + b->count) > MAX_VALUES)
		return error_set(error,
				 "the runs have too few events in common; compare like runs");
	comparison->row = xcalloc(comparison->metrics.count + 1, sizeof(*comparison->row));
	for (size_t i = 0; i < comparison->metrics.count; i++) {
		struct compared *row = &comparison->row[i];

		row->metric = &comparison->metrics.metric[i];
		for (enum side side = 0; side < SIDE_COUNT; side++)
			row->side[side] = gather(comparison, i, side, values[side]);
		row->effect = effect_between(values[SIDE_A], row->side[SIDE_A].runs, values[SIDE_B],
					     row->side[SIDE_B].runs);
	}
	warn(comparison);
	return 0;
}

void comparison_release(struct comparison *comparison)
{
	sample_release(&comparison->metrics);
	free(comparison->row);
}
