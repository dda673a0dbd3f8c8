// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "gate/sweep.h"

const char *manner_name(enum manner manner)
{
	static const char *const names[] = { NULL, "gradual", "abrupt" };

	return names[manner];
}

const char *sweep_difference(const struct sweep *sweep, const struct recording *recording)
{
	const struct recording_facts *facts = &recording->facts;

	if (strcmp(sweep->facts.build_id, facts->build_id) ||
	    sweep->facts.simulated != facts->simulated || sweep->facts.clock_hz != facts->clock_hz)
		return "the build";
	if (sweep->facts.tags != facts->tags)
		return "the tag pool";
	return path_difference(&sweep->path, &recording->path);
}

static void fill_step(const struct run *run, struct sweep_step *step)
{
	struct attribution attribution = {};

	if (!run->seen.problems.count)
		attribute(&run->seen, run->contract, &attribution);
	step->rate = run_rate(run)->mean;
	step->proven_rate = run_proven_rate(run);
	step->occupancy_mean = run->seen.measurement.occupancy_mean;
	step->loaded_s = run->seen.measurement.loaded_s;
	step->drops = SPAN(run_span(run), DROPS);
	step->limit = attribution_limit(&attribution);
	step->sound = run->status != TARGET_UNJUDGED && !run->workload.faults.count &&
		      !run_stopped_early(run);
}

void sweep_add(struct sweep *sweep, const struct contract *contract,
	       const struct recording *recording)
{
	struct sweep_step *step = &sweep->step[sweep->count];
	const char *difference;
	struct run run;

	if (sweep->count == SWEEP_MAX_STEPS) {
		notes_add(&sweep->problems, "the sweep has over %d steps", SWEEP_MAX_STEPS);
		return;
	}
	if (!sweep->count++) {
		sweep->facts = recording->facts;
		sweep->path = recording->path;
	}
	if (*recording->facts.load)
		TEXT_SET(step->load, "%s", recording->facts.load);
	else
		TEXT_SET(step->load, "#%u", sweep->count);
	run_examine(contract, recording, &run);
	fill_step(&run, step);
	if (run.seen.problems.count)
		notes_add(&sweep->problems, "in the sweep at load %s, %s", step->load,
			  run.seen.problems.text[0]);
	difference = sweep_difference(sweep, recording);
	if (difference)
		notes_add(&sweep->problems, "%s changed during the sweep", difference);
}

static const char *saturating_name(enum limit limit)
{
	if (limit == LIMIT_WORK_SUPPLY)
		return "the work queue";
	return limit == LIMIT_UNEXPLAINED ? "something unexplained" : limit_name(limit);
}

static void summarise(const struct sweep *sweep, struct saturation *saturation)
{
	const struct sweep_step *step = saturation->step;

	if (!step) {
		TEXT_SET(saturation->summary, "nothing saturated up to load %s; sweep further",
			 sweep->step[sweep->count - 1].load);
		return;
	}
	TEXT_SET(saturation->summary, "%s saturates first, at load %s and %s",
		 saturating_name(step->limit), step->load, format_rate(step->rate).text);
	if (saturation->manner == MANNER_ABRUPT)
		TEXT_ADD(saturation->summary, "; abrupt: work is dropped from load %s",
			 saturation->first_drop->load);
	else if (saturation->manner == MANNER_GRADUAL)
		TEXT_ADD(saturation->summary, "; gradual: work waits, and none is dropped");
	else
		TEXT_ADD(saturation->summary, "; whether work is dropped is not tapped");
}

void sweep_conclude(const struct sweep *sweep, struct saturation *saturation)
{
	*saturation = (struct saturation){ .sustained_rate = NAN };
	if (sweep->problems.count || sweep->count < 2) {
		TEXT_SET(saturation->summary, sweep->problems.count ?
						      "the sweep is invalid" :
						      "a sweep needs two loads or more");
		return;
	}
	for (unsigned int i = 0; i < sweep->count; i++) {
		const struct sweep_step *step = &sweep->step[i];

		if (!saturation->first_drop && step->drops > 0)
			saturation->first_drop = step;
		if (!saturation->step && (step->limit != LIMIT_WORK_SUPPLY || step->drops > 0))
			saturation->step = step;
		if (step->sound && !saturation->first_drop)
			saturation->sustained_rate =
				fmax(saturation->sustained_rate, step->proven_rate);
	}
	if (saturation->first_drop)
		saturation->manner = MANNER_ABRUPT;
	else if (saturation->step && !isnan(saturation->step->drops))
		saturation->manner = MANNER_GRADUAL;
	summarise(sweep, saturation);
}

bool sweep_take(const struct recording *recording, void *feed)
{
	const struct sweep_feed *to = feed;
	bool room = to->sweep->count < SWEEP_MAX_STEPS;

	sweep_add(to->sweep, to->contract, recording);
	return room;
}
