// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <string.h>

#include "measure/measurement.h"
#include "measure/steadiness.h"
#include "measure/thresholds.h"
#include "measure/validity.h"
#include "metrics/device_metrics.h"

#define AT(member) offsetof(struct measurement, member)

static const struct {
	const char *name, *unit;
	size_t offset;
	double scale;
} figures[] = {
	{ "rate", RATE_UNIT, AT(payload_rate), 1 },
	{ "read_rate", RATE_UNIT, AT(reads.rate), 1 },
	{ "write_rate", RATE_UNIT, AT(writes.rate), 1 },
	{ "read_share", "%", AT(read_share), 100 },
	{ "request_size", "B", AT(reads.request_bytes), 1 },
	{ "write_size", "B", AT(writes.request_bytes), 1 },
	{ "occupancy_mean", "tags", AT(occupancy_mean), 1 },
	{ "occupancy_peak", "tags", AT(occupancy_peak), 1 },
	{ "round_trip", "ns", AT(unloaded_s), 1e9 },
	{ "loaded_round_trip", "ns", AT(loaded_s), 1e9 },
	{ "link_utilisation", "%", AT(link.utilisation), 100 },
	{ "completions_held", "%", AT(held), 100 },
	{ "stall_no_tag", "%", AT(reads.stall[STALL_NO_TAG]), 100 },
	{ "stall_no_credit", "%", AT(reads.stall[STALL_NO_CREDIT]), 100 },
	{ "stall_no_work", "%", AT(reads.stall[STALL_NO_WORK]), 100 },
	{ "stall_host", "%", AT(reads.stall[STALL_HOST]), 100 },
	{ "stall_no_buffer", "%", AT(reads.stall[STALL_NO_BUFFER]), 100 },
	{ "write_stall_no_credit", "%", AT(writes.stall[STALL_NO_CREDIT]), 100 },
	{ "write_stall_no_work", "%", AT(writes.stall[STALL_NO_WORK]), 100 },
	{ "write_stall_host", "%", AT(writes.stall[STALL_HOST]), 100 },
};

const char *device_metric_name(size_t index)
{
	return index < ARRAY_SIZE(figures) ? figures[index].name : NULL;
}

const char *device_metric_unit(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(figures); i++)
		if (!strcmp(figures[i].name, name))
			return figures[i].unit;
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

	for (size_t i = 0; i < ARRAY_SIZE(figures); i++) {
		struct metric metric;
		double value;

		memcpy(&value, (const char *)measurement + figures[i].offset, sizeof(value));
		metric = metric_of(figures[i].name, figures[i].unit, value * figures[i].scale);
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
	struct notes problems = {}, remarks = {};
	struct measurement measurement;
	struct steadiness steadiness;

	validity_check(recording, &problems, &remarks);
	if (problems.count)
		return error_set(error, "%s is invalid evidence: %s", name, problems.text[0]);
	steadiness_judge(recording, STEADY_TOLERANCE, &steadiness);
	if (steadiness.faults.count)
		notes_add(&set->warnings, "%s is not steady: %s", name, steadiness.faults.text[0]);
	measurement_take(recording, &steadiness.span, &measurement);
	note_setup(recording, &set->setup);
	return add_figures(&measurement, set, error);
}
