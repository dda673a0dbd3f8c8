// SPDX-License-Identifier: GPL-2.0-or-later
#include "intervention.h"
#include "outcome.h"

/* Within this of its target, the model's own noise could put a trial on either side. */
#define TOO_CLOSE 0.005
/* The end of a run is only a few windows. */
#define END_TOO_CLOSE 0.02

const char *const outcome_names[OUTCOME_COUNT] = {
	[OUTCOME_MISSES] = "misses",
	[OUTCOME_MEETS] = "meets",
	[OUTCOME_ENDS_BELOW] = "ends_below",
	[OUTCOME_TOO_CLOSE] = "too_close",
};

static enum outcome compare(const struct trial *trial, struct rates rates, double doubt)
{
	double achieved = trial_rate(trial, rates) / trial->target_gb_s;

	if (achieved < 1 - doubt)
		return OUTCOME_MISSES;
	return achieved > 1 + doubt ? OUTCOME_MEETS : OUTCOME_TOO_CLOSE;
}

/* Work that was queued can hide a throttle for a while, so the settled rate must agree. */
static enum outcome judge_end(struct model *model, const struct trial *trial,
			      const struct model_totals *totals)
{
	unsigned int last = trial_windows(trial);
	uint64_t window = trial->cycles / last;
	unsigned int first = howmany(cycles_from_ns(trial->deployed.slow_at_ns), window);
	struct settings settled = trial->deployed;
	enum outcome seen =
		compare(trial, measure_between(&totals[first], &totals[last]), END_TOO_CLOSE);

	settled.slow_at_ns = 0;
	if (compare(trial, measure_run(model, &settled, trial->cycles), END_TOO_CLOSE) != seen)
		return OUTCOME_TOO_CLOSE;
	return seen == OUTCOME_MISSES ? OUTCOME_ENDS_BELOW : seen;
}

enum outcome outcome_find(struct model *model, const struct trial *trial,
			  const struct model_totals *totals, double *gb_s)
{
	const struct model_totals *last = &totals[trial_windows(trial)];
	const struct settings *device = &trial->deployed;
	double doubt = TOO_CLOSE;
	enum outcome whole, end;
	struct rates rates;

	rates = trial->cycles ? measure_between(totals, last) : intervention_measure(model, device);
	*gb_s = trial_rate(trial, rates);
	/* Where the ends of the run fall among its batches is worth up to one of them. */
	if (last->batches > totals->batches)
		doubt = MAX(doubt, 1.0 / (last->batches - totals->batches));
	whole = compare(trial, rates, doubt);
	if (whole == OUTCOME_MISSES || !device->slow || device->slow_for_ns > 0)
		return whole;
	end = judge_end(model, trial, totals);
	return end == OUTCOME_MEETS ? whole : end;
}
