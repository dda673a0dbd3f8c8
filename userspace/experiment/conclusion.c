// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "base/statistics.h"
#include "compare/change.h"
#include "experiment/conclusion.h"

/* Support needs the whole interval beyond this share of the predicted change. */
#define SUPPORTING_SHARE 0.5
/* A mediator has not moved unless by this much, however exactly that is known. */
#define LEAST_MOVE 0.01
#define ROUNDING (1 / 1e9)

const char *hypothesis_outcome_name(enum hypothesis_outcome outcome)
{
	static const char *const names[] = { "inconclusive", "supported", "refuted", "different" };

	return names[outcome];
}

static bool has_interval(const struct effect *effect)
{
	return !isnan(effect->interval.low) && !isnan(effect->interval.high);
}

/* The interval in multiples of the predicted change, which makes 1 the prediction. */
static struct interval toward(struct interval interval, double predicted)
{
	return (struct interval){ fmin(interval.low / predicted, interval.high / predicted),
				  fmax(interval.low / predicted, interval.high / predicted) };
}

static double shared_confidence(unsigned int levels)
{
	return 1 - (1 - CONFIDENCE) / levels;
}

/* Any one level can refute the hypothesis, so the levels share the risk of doing so wrongly. */
static enum match judge_result(const struct effect *effect, double predicted, unsigned int levels)
{
	struct interval wide = effect_interval(effect, shared_confidence(levels));
	struct interval found = toward(effect->interval, predicted);

	if (!has_interval(effect))
		return MATCH_UNKNOWN;
	if (toward(wide, predicted).high < 1 - ROUNDING)
		return MATCH_CONTRARY;
	if (found.low > SUPPORTING_SHARE && found.high >= 1 - ROUNDING)
		return MATCH_AS_PREDICTED;
	return MATCH_UNCLEAR;
}

static enum match judge_mediator(const struct effect *effect, int direction)
{
	if (isnan(effect->estimate.error))
		return MATCH_UNKNOWN;
	if (!effect_direction(effect) || fabs(effect->change) < LEAST_MOVE)
		return MATCH_UNCLEAR;
	return effect_direction(effect) == direction ? MATCH_AS_PREDICTED : MATCH_CONTRARY;
}

/* Noise that hides a move does not show that there was none. */
static enum match judge_negative(const struct effect *effect, double tolerance)
{
	if (isnan(effect->estimate.error))
		return MATCH_UNKNOWN;
	if (effect->interval.low >= -tolerance - ROUNDING &&
	    effect->interval.high <= tolerance + ROUNDING)
		return MATCH_AS_PREDICTED;
	if (!effect_direction(effect) || fabs(effect->change) <= tolerance)
		return MATCH_UNCLEAR;
	return MATCH_CONTRARY;
}

static struct effect contrast(const struct experiment *experiment, unsigned int level,
			      unsigned int metric, enum arm from, enum arm to)
{
	return experiment_effect(experiment, metric, (struct slot){ .level = level, .arm = from },
				 (struct slot){ .level = level, .arm = to });
}

/* Runs that printed no rate may not be like those that did. */
static unsigned int outcome_metric(const struct experiment *experiment)
{
	const struct plan *plan = experiment->plan;
	size_t rates = experiment_count_values(experiment, plan->outcome);

	if (plan->outcome_is_open &&
	    (!rates || rates < experiment_count_values(experiment, WALL_TIME_METRIC)))
		return WALL_TIME_METRIC;
	return plan->outcome;
}

static void measure_level(const struct experiment *experiment, unsigned int level,
			  struct level_conclusion *found)
{
	const struct plan *plan = experiment->plan;
	struct slot none = { .level = level, .arm = ARM_DOSE }, dose = none;

	found->metric = outcome_metric(experiment);
	found->result.effect =
		contrast(experiment, level, found->metric, ARM_CONTROL, ARM_TREATMENT);
	found->wall_time =
		contrast(experiment, level, WALL_TIME_METRIC, ARM_CONTROL, ARM_TREATMENT);
	found->noise = contrast(experiment, level, found->metric, ARM_CONTROL, ARM_AA);
	found->overhead = contrast(experiment, level, WALL_TIME_METRIC, ARM_BARE, ARM_CONTROL);
	if (plan->is_plain)
		return;
	found->result.match = judge_result(&found->result.effect, plan->change.item[level],
					   plan_level_count(plan));
	for (unsigned int i = 0; i < plan->mediator_count; i++) {
		struct tested *mediator = &found->mediator[i];

		mediator->effect = contrast(experiment, level, plan->mediator[i].metric,
					    ARM_CONTROL, ARM_TREATMENT);
		mediator->match = judge_mediator(&mediator->effect, plan->mediator[i].direction);
	}
	found->negative.effect = contrast(experiment, level, plan->negative_metric, ARM_CONTROL,
					  *plan->negative.command ? ARM_NEGATIVE : ARM_TREATMENT);
	found->negative.match = judge_negative(&found->negative.effect, plan->tolerance);
	for (; dose.delay < plan->delays.count; dose.delay++)
		found->response[dose.delay] =
			experiment_effect(experiment, plan->outcome, none, dose);
}

/* Of the arms that the outcome rests on. The runs that did not fail may not be typical. */
static unsigned int count_failures(const struct experiment *experiment, unsigned int level)
{
	unsigned int count = 0;

	for (const struct trial_note *note = experiment->notes; note; note = note->next)
		count += note->failed && note->run && note->slot.level == level &&
			 (note->slot.arm == ARM_CONTROL || note->slot.arm == ARM_TREATMENT ||
			  note->slot.arm == ARM_NEGATIVE);
	return count;
}

/* Says what stands in the way of support, if anything does. */
static void find_obstacle(const struct plan *plan, struct level_conclusion *found)
{
	static const char *const result[] = {
		[MATCH_UNKNOWN] = "has no interval",
		[MATCH_UNCLEAR] = "is too noisy to tell; add blocks",
	};
	static const char *const mediator[] = {
		[MATCH_UNKNOWN] = "has no interval",
		[MATCH_UNCLEAR] = "did not clearly move, so the cause is not shown",
		[MATCH_CONTRARY] = "moved the other way, so the cause is not shown",
	};
	static const char *const negative[] = {
		[MATCH_UNKNOWN] = "has no interval",
		[MATCH_UNCLEAR] = "is too noisy to show that it stayed still; add blocks",
		[MATCH_CONTRARY] = "moved too, so more changed than the hypothesis says",
	};

	if (found->result.match != MATCH_AS_PREDICTED)
		TEXT_SET(found->reason, "%s %s", plan->metric[plan->outcome].name,
			 result[found->result.match]);
	for (unsigned int i = 0; !*found->reason && i < plan->mediator_count; i++)
		if (found->mediator[i].match != MATCH_AS_PREDICTED)
			TEXT_SET(found->reason, "the mediator %s %s",
				 plan->metric[plan->mediator[i].metric].name,
				 mediator[found->mediator[i].match]);
	if (!*found->reason && found->negative.match != MATCH_AS_PREDICTED)
		TEXT_SET(found->reason, "the negative control %s", negative[found->negative.match]);
}

/* Any one level can show a difference, so here too the levels share the risk. */
static enum hypothesis_outcome judge_difference(const struct experiment *experiment,
						struct level_conclusion *found)
{
	const struct plan *plan = experiment->plan;
	const struct effect *effect = &found->result.effect;
	struct interval wide = effect_interval(effect, shared_confidence(plan_level_count(plan)));
	bool differs = effect_direction(effect) && !(wide.low <= 0 && wide.high >= 0);
	const char *name = plan->metric[found->metric].name;

	if (differs)
		TEXT_SET(found->reason, "%s is %s with the treatment: %s", name,
			 effect_direction(effect) > 0 ? "higher" : "lower",
			 format_effect(effect).text);
	else
		TEXT_SET(found->reason, "%s did not clearly change; the runs leave room for %s",
			 name, format_interval(wide).text);
	if (found->metric != plan->outcome && experiment_count_values(experiment, plan->outcome))
		TEXT_ADD(found->reason, "; only some runs printed a rate, so it is not used");
	return differs ? HYPOTHESIS_DIFFERENT : HYPOTHESIS_INCONCLUSIVE;
}

static enum hypothesis_outcome judge_level(const struct experiment *experiment, unsigned int level,
					   struct level_conclusion *found)
{
	const struct plan *plan = experiment->plan;
	const char *name = plan->metric[plan->outcome].name;
	unsigned int failures = count_failures(experiment, level);

	if (experiment->done < experiment->planned)
		TEXT_SET(found->reason, "only %zu of the %zu runs have been made", experiment->done,
			 experiment->planned);
	else if (failures)
		TEXT_SET(found->reason, "%u of the runs that it rests on failed", failures);
	if (*found->reason)
		return HYPOTHESIS_INCONCLUSIVE;
	if (plan->is_plain)
		return judge_difference(experiment, found);
	if (found->result.match == MATCH_CONTRARY) {
		TEXT_SET(found->reason, "%s fell short of the predicted change", name);
		return HYPOTHESIS_REFUTED;
	}
	find_obstacle(plan, found);
	if (*found->reason)
		return HYPOTHESIS_INCONCLUSIVE;
	TEXT_SET(found->reason,
		 "%s and the mediators moved as predicted, and the negative control did not", name);
	return HYPOTHESIS_SUPPORTED;
}

void conclusion_draw(const struct experiment *experiment, struct conclusion *conclusion)
{
	const struct plan *plan = experiment->plan;
	struct level_conclusion *level = conclusion->level;
	unsigned int deciding = 0;

	memset(conclusion, 0, sizeof(*conclusion));
	for (unsigned int i = 0; i < plan_level_count(plan); i++) {
		measure_level(experiment, i, &level[i]);
		level[i].outcome = judge_level(experiment, i, &level[i]);
		if (level[deciding].outcome != HYPOTHESIS_REFUTED &&
		    level[deciding].outcome != HYPOTHESIS_DIFFERENT &&
		    level[i].outcome != HYPOTHESIS_SUPPORTED &&
		    level[i].outcome != level[deciding].outcome)
			deciding = i;
	}
	conclusion->outcome = level[deciding].outcome;
	if (plan->levels.count && conclusion->outcome == HYPOTHESIS_SUPPORTED)
		TEXT_SET(conclusion->reason, "at each %s, ", plan->level_name);
	else if (plan->levels.count && experiment->done == experiment->planned)
		TEXT_SET(conclusion->reason, "at %s %s, ", plan->level_name,
			 plan->levels.item[deciding]);
	TEXT_ADD(conclusion->reason, "%s", level[deciding].reason);
}
