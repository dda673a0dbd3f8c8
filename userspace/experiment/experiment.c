// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "experiment/experiment.h"

struct experiment *experiment_new(const struct plan *plan, uint64_t seed)
{
	struct experiment *experiment = xcalloc(1, sizeof(*experiment));

	experiment->plan = plan;
	experiment->seed = seed;
	experiment->planned = plan_run_count(plan);
	experiment->notes_end = &experiment->notes;
	experiment->slots = schedule_make(plan, seed);
	experiment->values = xcalloc(experiment->planned, plan->metric_count * sizeof(double));
	return experiment;
}

void experiment_free(struct experiment *experiment)
{
	if (!experiment)
		return;
	for (struct trial_note *note = experiment->notes, *next; note; note = next) {
		next = note->next;
		free(note);
	}
	free(experiment->slots);
	free(experiment->values);
	free(experiment);
}

static void add_note(struct experiment *experiment, const struct trial *trial)
{
	size_t size = strlen(trial->problem.text) + 1;
	struct trial_note *note = xcalloc(1, sizeof(*note) + size);

	note->run = trial->slot.block ? experiment->done + 1 : 0;
	note->slot = trial->slot;
	note->failed = trial->failed;
	memcpy(note->text, trial->problem.text, size);
	*experiment->notes_end = note;
	experiment->notes_end = &note->next;
}

void experiment_add(struct experiment *experiment, const struct trial *trial)
{
	unsigned int metrics = experiment->plan->metric_count;

	if (trial->failed || *trial->problem.text)
		add_note(experiment, trial);
	if (!trial->slot.block)
		return;
	for (unsigned int i = 0; i < metrics; i++)
		experiment->values[experiment->done * metrics + i] =
			trial->failed ? NAN : trial->value[i];
	experiment->done++;
}

struct setup *experiment_setup(struct experiment *experiment, const struct slot *slot)
{
	if (slot->block && slot->arm == ARM_CONTROL)
		return &experiment->control_setup;
	return slot->block && slot->arm == ARM_TREATMENT ? &experiment->treatment_setup : NULL;
}

size_t experiment_count_values(const struct experiment *experiment, unsigned int metric)
{
	size_t count = 0;

	for (size_t i = 0; i < experiment->done; i++)
		count += (experiment->slots[i].arm == ARM_CONTROL ||
			  experiment->slots[i].arm == ARM_TREATMENT) &&
			 !isnan(experiment->values[i * experiment->plan->metric_count + metric]);
	return count;
}

static void add_if_like(const struct slot *slot, const struct slot *wanted, double value,
			double *mean, unsigned int *runs)
{
	if (slot->level == wanted->level && slot->arm == wanted->arm &&
	    slot->delay == wanted->delay && !isnan(value))
		*mean += (value - *mean) / ++*runs;
}

struct effect experiment_effect(const struct experiment *experiment, unsigned int metric,
				struct slot a, struct slot b)
{
	const struct plan *plan = experiment->plan;
	struct contrast blocks[PLAN_MAX_BLOCKS] = {};
	size_t count = 0;

	for (size_t i = 0; i < experiment->done; i++) {
		const struct slot *slot = &experiment->slots[i];
		struct contrast *block = &blocks[slot->block - 1];
		double value = experiment->values[i * plan->metric_count + metric];

		add_if_like(slot, &a, value, &block->a, &block->a_runs);
		add_if_like(slot, &b, value, &block->b, &block->b_runs);
	}
	for (size_t i = 0; i < plan->blocks; i++)
		if (blocks[i].a_runs && blocks[i].b_runs)
			blocks[count++] = blocks[i];
	return effect_within(blocks, count);
}
