// SPDX-License-Identifier: GPL-2.0-or-later
#include "intervention.h"

#define TRUE_GAIN 1.02
#define MEASURED_REQUESTS 12000

const char *const cause_names[CAUSE_COUNT] = {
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
	[CAUSE_UNEXPLAINED] = "unexplained",
};

/* The same bytes stay outstanding and completions keep their size, so only requests change. */
static bool double_requests(struct settings *device)
{
	if (!device->completion_bytes || device->completion_bytes > device->mps)
		device->completion_bytes = device->mps;
	device->mps *= 2;
	device->mrrs *= 2;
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

static bool relax_read_limit(struct settings *device, enum cause cause)
{
	switch (cause) {
	case CAUSE_ROUND_TRIP:
		return scale(&device->rtt_ns, 0.5);
	case CAUSE_TAG_LIMIT:
		return double_tag_space(device);
	case CAUSE_TAG_POOL:
		return double_up_to(&device->tags, SETTINGS_MAX_TAGS);
	case CAUSE_COMPLETION_BUFFER:
		return double_up_to(&device->completion_buffer, UINT32_MAX);
	case CAUSE_DEVICE_SINK:
		return scale(&device->sink_gb_s, 2);
	case CAUSE_COMPLETER:
		return scale(&device->completer_gb_s, 2);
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
		scale(&device->offered_gb_s, 2);
		return double_up_to(&device->depth, SETTINGS_MAX_DEPTH);
	case CAUSE_CREDITS:
		double_up_to(&device->nph, UINT16_MAX);
		double_up_to(&device->ph, UINT16_MAX);
		double_up_to(&device->pd, UINT16_MAX);
		return device->nph || device->ph || device->pd;
	case CAUSE_HOST_BACKPRESSURE:
		return device->host_accept < 100 &&
		       scale(&device->host_accept, MIN(2, 100 / device->host_accept));
	case CAUSE_UNEXPLAINED:
		return scale(&device->hidden_gb_s, 2);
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

static bool raises_rate(struct model *model, struct settings device, unsigned int causes,
			double baseline)
{
	return relax_each(&device, causes) == causes &&
	       intervention_measure(model, &device).useful_gb_s >= TRUE_GAIN * baseline;
}

static unsigned int find_pairs(struct model *model, const struct settings *device,
			       unsigned int causes, double baseline)
{
	struct settings relaxed = *device;
	unsigned int paired = 0;

	/* If all of them together buy nothing, no two do, and dozens of runs are saved. */
	causes = relax_each(&relaxed, causes);
	if (!raises_rate(model, *device, causes, baseline))
		return 0;
	for (unsigned int first = 0; first < CAUSE_COUNT; first++) {
		for (unsigned int second = 0; second < first; second++) {
			unsigned int pair = BIT(first) | BIT(second);

			if (!(pair & ~causes) && raises_rate(model, *device, pair, baseline))
				paired |= pair;
		}
	}
	return paired;
}

unsigned int intervention_find_truth(struct model *model, const struct settings *device,
				     double baseline)
{
	unsigned int alone = 0;

	for (unsigned int cause = 0; cause < CAUSE_COUNT; cause++)
		if (raises_rate(model, *device, BIT(cause), baseline))
			alone |= BIT(cause);
	return alone | find_pairs(model, device, (BIT(CAUSE_COUNT) - 1) & ~alone, baseline);
}
