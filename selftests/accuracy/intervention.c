// SPDX-License-Identifier: GPL-2.0-or-later
#include "intervention.h"

#define MEASURED_REQUESTS 12000

const char *const cause_names[CAUSE_ANSWERS] = {
	[CAUSE_LINK] = "link",
	[CAUSE_LINK_ERRORS] = "link_errors",
	[CAUSE_REQUEST_SIZE] = "request_size",
	[CAUSE_ROUND_TRIP] = "round_trip",
	[CAUSE_TAG_LIMIT] = "tag_limit",
	[CAUSE_TAG_POOL] = "tag_pool",
	[CAUSE_WORK_SUPPLY] = "work_supply",
	[CAUSE_CREDITS] = "credits",
	[CAUSE_COMPLETION_BUFFER] = "completion_buffer",
	[CAUSE_HOST_BACKPRESSURE] = "host_backpressure",
	[CAUSE_DEVICE_SINK] = "device_sink",
	[CAUSE_COMPLETER] = "completer",
	[CAUSE_ENGINE] = "engine",
	[CAUSE_DESCRIPTORS] = "descriptors",
	[CAUSE_UNEXPLAINED] = "unexplained",
	[CAUSE_NONE] = "(none)",
};

/*
 * The same bytes stay outstanding and completions keep their size, so only requests change.
 * Transfers keep their size where a batch or the engine's queue cannot be halved.
 */
static bool double_requests(struct settings *device)
{
	if (!device->completion_bytes || device->completion_bytes > device->mps)
		device->completion_bytes = device->mps;
	device->mps *= 2;
	device->mrrs *= 2;
	if (device->batch % 2 || device->engine_queue % 2)
		return true;
	device->batch /= 2;
	device->engine_queue /= 2;
	for (unsigned int i = 0; i < device->transfer.count; i++)
		device->transfer.bytes[i] *= 2;
	device->overhead_bytes *= 2;
	device->depth = MAX(device->depth / 2, 1);
	return true;
}

/* Config space has no twofold step, so the next tag space is enabled and the pool cut to fit. */
static bool double_tag_space(struct settings *device)
{
	unsigned int space = device->ext_tags ? 256 : 32;

	if (device->ten_bit_tags || device->tags < space)
		return false;
	device->ten_bit_tags = 1;
	device->tags = MIN(device->tags, 2 * space);
	return true;
}

static bool scale(double *value, double factor)
{
	*value *= factor;
	return *value > 0;
}

static bool double_up_to(unsigned int *value, unsigned int most)
{
	*value = MIN(2 * *value, most);
	return *value;
}

/* A slow part goes twice as fast, and one that stops does so for half as long. */
static bool relax_slow(struct settings *device, enum part part)
{
	if (device->slow != part)
		return false;
	return scale(&device->slow_gb_s, 2) || scale(&device->slow_for_ns, 0.5);
}

static bool relax_supply(struct settings *device)
{
	relax_slow(device, PART_SUPPLY);
	if (!scale(&device->offered_gb_s, 2))
		device->batch *= 2;
	return double_up_to(&device->depth, SETTINGS_MAX_DEPTH);
}

static bool relax_core(struct settings *device)
{
	bool refuses = device->host_accept < 100;

	device->host_accept = MIN(2 * device->host_accept, 100);
	refuses |= scale(&device->core_pause_ns, 0.5);
	return relax_slow(device, PART_CORE) || refuses;
}

static bool relax_sink(struct settings *device)
{
	bool is_finite = scale(&device->sink_gb_s, 2);

	is_finite |= scale(&device->sink_pause_ns, 0.5);
	return relax_slow(device, PART_SINK) || is_finite;
}

static bool relax_completer(struct settings *device)
{
	bool is_finite = scale(&device->completer_gb_s, 2);

	return relax_slow(device, PART_COMPLETER) || is_finite;
}

/* The port is made unlimited: a wider one is no faster once each completion fits a beat. */
static bool relax_engine(struct settings *device)
{
	bool is_finite = device->issue_cycles > 1 || device->port_bytes;

	device->issue_cycles = MAX(device->issue_cycles / 2, 1);
	device->port_bytes = 0;
	is_finite |= scale(&device->hidden_gb_s, 2);
	is_finite |= double_up_to(&device->engine_queue, SETTINGS_MAX_TAGS);
	return relax_slow(device, PART_ENGINE) || is_finite;
}

static bool relax_read_limit(struct settings *device, enum cause cause)
{
	switch (cause) {
	case CAUSE_ROUND_TRIP:
		scale(&device->wake_ns, 0.5);
		return scale(&device->rtt_ns, 0.5);
	case CAUSE_TAG_LIMIT:
		return double_tag_space(device);
	case CAUSE_TAG_POOL:
		return double_up_to(&device->tags, SETTINGS_MAX_TAGS);
	case CAUSE_COMPLETION_BUFFER:
		return double_up_to(&device->completion_buffer, UINT32_MAX);
	case CAUSE_DEVICE_SINK:
		return relax_sink(device);
	case CAUSE_COMPLETER:
		return relax_completer(device);
	default:
		return false;
	}
}

bool intervention_relax(struct settings *device, enum cause cause)
{
	switch (cause) {
	case CAUSE_LINK:
		return double_up_to(&device->link.width, 32);
	case CAUSE_LINK_ERRORS:
		return scale(&device->replay, 0.5);
	case CAUSE_REQUEST_SIZE:
		return double_requests(device);
	case CAUSE_WORK_SUPPLY:
		return relax_supply(device);
	case CAUSE_CREDITS:
		double_up_to(&device->nph, UINT16_MAX);
		double_up_to(&device->ph, UINT16_MAX);
		double_up_to(&device->pd, UINT16_MAX);
		return device->nph || device->ph || device->pd;
	case CAUSE_HOST_BACKPRESSURE:
		return relax_core(device);
	case CAUSE_ENGINE:
		return relax_engine(device);
	case CAUSE_DESCRIPTORS:
		device->overhead_every *= 2;
		return device->overhead_bytes;
	default:
		return device->read_share > 0 && relax_read_limit(device, cause);
	}
}

struct rates intervention_measure(struct model *model, const struct settings *device)
{
	return measure_rates(model, device, MEASURED_REQUESTS);
}

/*
 * Goes from the last cause down, so that the pool has grown before the tag space
 * cuts it to fit. Returns those of the @causes that @device has.
 */
static unsigned int relax_each(struct settings *device, unsigned int causes)
{
	for (int cause = CAUSE_COUNT - 1; cause >= 0; cause--)
		if ((causes & BIT(cause)) && !intervention_relax(device, cause))
			causes &= ~BIT(cause);
	return causes;
}

struct experiment {
	struct model *model;
	struct settings device;
	uint64_t cycles;
	double baseline;
};

static double useful_rate(const struct experiment *experiment, const struct settings *device)
{
	if (experiment->cycles)
		return measure_run(experiment->model, device, experiment->cycles).useful_gb_s;
	return intervention_measure(experiment->model, device).useful_gb_s;
}

static double gain_from(const struct experiment *experiment, unsigned int causes)
{
	struct settings device = experiment->device;

	if (relax_each(&device, causes) != causes)
		return 1;
	return useful_rate(experiment, &device) / experiment->baseline;
}

static unsigned int find_pairs(const struct experiment *experiment, unsigned int causes)
{
	struct settings relaxed = experiment->device;
	unsigned int paired = 0;

	/* If all of them together buy nothing, no two do, and dozens of runs are saved. */
	causes = relax_each(&relaxed, causes);
	if (gain_from(experiment, causes) < INTERVENTION_TRUE_GAIN)
		return 0;
	for (unsigned int first = 0; first < CAUSE_COUNT; first++) {
		for (unsigned int second = 0; second < first; second++) {
			unsigned int pair = BIT(first) | BIT(second);

			if (!(pair & ~causes) && (pair & ~paired) &&
			    gain_from(experiment, pair) >= INTERVENTION_TRUE_GAIN)
				paired |= pair;
		}
	}
	return paired;
}

struct truth intervention_find_truth(struct model *model, const struct trial *trial)
{
	struct experiment experiment = { model, trial->deployed, trial->cycles, 0 };
	struct settings *device = &experiment.device;
	struct truth truth = { 0 };

	if (device->slow && device->slow_gb_s == 0 && device->slow_for_ns == 0)
		device->slow_for_ns = (double)trial->cycles * NS_PER_CYCLE - device->slow_at_ns;
	experiment.baseline = useful_rate(&experiment, device);
	for (unsigned int cause = 0; cause < CAUSE_COUNT; cause++) {
		truth.gain[cause] = gain_from(&experiment, BIT(cause));
		if (truth.gain[cause] >= INTERVENTION_TRUE_GAIN)
			truth.causes |= BIT(cause);
	}
	truth.causes |= find_pairs(&experiment, (BIT(CAUSE_COUNT) - 1) & ~truth.causes);
	return truth;
}
