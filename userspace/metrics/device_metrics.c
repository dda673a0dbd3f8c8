// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <string.h>

#include "measure/figure.h"
#include "measure/observation.h"
#include "measure/thresholds.h"
#include "metrics/device_metrics.h"

const char *device_metric_name(size_t index)
{
	return index < FIGURE_COMPARED_COUNT ? figures[index].name : NULL;
}

const char *device_metric_unit(const char *name)
{
	for (enum figure_id id = 0; id < FIGURE_COMPARED_COUNT; id++)
		if (!strcmp(figures[id].name, name))
			return figure_unit_name(id);
	return NULL;
}

static void note_known(struct setup *setup, enum setup_item item, uint64_t value, const char *unit)
{
	if (value)
		setup_note(setup, item, "%" PRIu64 "%s", value, unit);
}

static void note_setup(const struct recording *recording, struct setup *setup)
{
	const struct hop *device = &recording->path.hop[0];
	const struct hop *tightest = path_tightest(&recording->path);
	const struct recording_facts *facts = &recording->facts;

	if (device->vendor)
		setup_note(setup, SETUP_DEVICE, "%04x:%04x", device->vendor, device->device);
	setup_note(setup, SETUP_SIMULATED, "%s", facts->simulated ? "yes" : "no");
	if (device->link.generation)
		setup_note(setup, SETUP_LINK, "%s", link_format(device->link).text);
	if (tightest)
		setup_note(setup, SETUP_TIGHTEST_LINK, "%s", link_format(tightest->link).text);
	note_known(setup, SETUP_MPS, device->mps_bytes, " B");
	note_known(setup, SETUP_MRRS, device->mrrs_bytes, " B");
	note_known(setup, SETUP_TAG_POOL, facts->tags, "");
	note_known(setup, SETUP_TAG_LIMIT, hop_tag_limit(device), "");
	setup_note(setup, SETUP_KERNEL, "%s", facts->kernel);
	setup_note(setup, SETUP_BUILD_ID, "%s", facts->build_id);
	setup_note(setup, SETUP_WORKLOAD, "%s", facts->command);
	setup_note(setup, SETUP_LOAD, "%s", facts->load);
}

static int add_figures(const struct measurement *measurement, struct sample_set *set,
		       struct error *error)
{
	struct sample sample = {};

	for (enum figure_id id = 0; id < FIGURE_COMPARED_COUNT; id++) {
		struct metric metric = metric_of(figures[id].name, figure_unit_name(id),
						 figure_scaled(id, measurement));

		if (sample_add(&sample, &metric, error)) {
			sample_release(&sample);
			return -1;
		}
	}
	return sample_set_take(set, &sample, error);
}

int device_metrics_add(const struct recording *recording, const char *name, struct sample_set *set,
		       struct error *error)
{
	struct observation seen;
	char why[NOTE_BYTES];

	observe(recording, STEADY_TOLERANCE, &seen);
	if (seen.problems.count)
		return error_set(error, "%s is invalid evidence: %s", name, seen.problems.text[0]);
	if (observation_unsteady(&seen, why, sizeof(why)))
		notes_add(&set->warnings, "%s is not steady: %s", name, why);
	else if (observation_idle_end(&seen) > IDLE_END_SHARE &&
		 recording->facts.ending != ENDING_EXITED)
		notes_add(&set->warnings, "%s moved nothing in its last %s, which is left out",
			  name, format_percent(observation_idle_end(&seen)).text);
	note_setup(recording, &set->setup);
	return add_figures(&seen.measurement, set, error);
}
