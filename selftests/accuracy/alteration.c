// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "alteration.h"
#include "intervention.h"

#define SMALLEST_SIZE_LIMIT 128
#define IMPROVES_SHARE (2.0 / 3)

/* Returns false if the device does not allow this change. */
typedef bool (*alter_fn)(struct alteration *alteration, double factor);

#define TELL(alteration, ...) TEXT_SET((alteration)->term[(alteration)->count++], __VA_ARGS__)

static bool alter_tags(struct alteration *alteration, double factor)
{
	struct settings *device = &alteration->device;

	device->tags = MIN(ceil(device->tags * factor), SETTINGS_MAX_TAGS);
	TELL(alteration, "tags=%u", device->tags);
	return device->read_share > 0;
}

static bool halve_requests(struct settings *device)
{
	if (device->read_share < 100 || device->request_limit == REQUEST_LIMIT_MPS)
		device->mps /= 2;
	device->mrrs /= 2;
	for (unsigned int i = 0; i < device->transfer.count; i++)
		device->transfer.bytes[i] /= 2;
	device->overhead_bytes /= 2;
	device->depth = MIN(2 * device->depth, SETTINGS_MAX_DEPTH);
	return MIN(device->mps, device->mrrs) >= SMALLEST_SIZE_LIMIT;
}

static bool alter_request_size(struct alteration *alteration, double factor)
{
	struct settings *device = &alteration->device;

	if (factor > 1 ? !intervention_relax(device, CAUSE_REQUEST_SIZE) : !halve_requests(device))
		return false;
	TELL(alteration, "request_size=%.0fB", trial_request_bytes(device));
	return true;
}

static bool alter_round_trip(struct alteration *alteration, double factor)
{
	alteration->device.rtt_ns /= factor;
	TELL(alteration, "round_trip=%gns", alteration->device.rtt_ns);
	return alteration->device.read_share > 0;
}

static bool alter_link(struct alteration *alteration, double factor)
{
	struct link_setting *link = &alteration->device.link;

	if (link->width * factor < 1)
		return false;
	if (link->width * factor <= 16)
		link->width *= factor;
	else
		link->generation++;
	TELL(alteration, "link=gen%ux%u", link->generation, link->width);
	return true;
}

static void alter_credit(struct alteration *alteration, const char *name, unsigned int *credits,
			 double factor)
{
	*credits = ceil(*credits * factor);
	if (*credits)
		TELL(alteration, "%s=%u", name, *credits);
}

static bool alter_credits(struct alteration *alteration, double factor)
{
	struct settings *device = &alteration->device;

	if (device->read_share > 0)
		alter_credit(alteration, "nph", &device->nph, factor);
	if (device->read_share < 100) {
		alter_credit(alteration, "ph", &device->ph, factor);
		alter_credit(alteration, "pd", &device->pd, factor);
	}
	if (!alteration->count)
		return false;
	/* For fewer credits the command asks for the return time, which the design declares. */
	if (factor < 1)
		TELL(alteration, "credit_return=%gns", device->credit_return_ns);
	return true;
}

bool alteration_draw(struct alteration *alteration, const struct settings *device,
		     struct random *random, unsigned int *drawn)
{
	static const alter_fn kinds[] = {
		alter_tags, alter_request_size, alter_round_trip, alter_link, alter_credits,
	};

	while (*drawn != BIT(2 * ARRAY_SIZE(kinds)) - 1) {
		unsigned int kind = ARRAY_SIZE(kinds) * random_unit(random);
		bool improves = random_unit(random) < IMPROVES_SHARE;

		if (*drawn & BIT(2 * kind + improves))
			continue;
		*drawn |= BIT(2 * kind + improves);
		*alteration = (struct alteration){ .device = *device };
		if (kinds[kind](alteration, improves ? 2 : 0.5))
			return true;
	}
	return false;
}
