// SPDX-License-Identifier: GPL-2.0-or-later
#include "traits.h"

const char *const trait_names[TRAIT_COUNT] = {
	[TRAIT_CLOSED_LOOP] = "closed loop",
	[TRAIT_FRAMES] = "frames",
	[TRAIT_SINK_PAUSES] = "sink pauses",
	[TRAIT_CORE_PAUSES] = "core pauses",
	[TRAIT_HICCUPS] = "hiccups",
	[TRAIT_THROTTLE] = "throttle",
	[TRAIT_HANG] = "hang",
	[TRAIT_WAKE_UP] = "link wake-up",
	[TRAIT_UNALIGNED] = "unaligned",
	[TRAIT_ENGINE_QUEUE] = "engine queue",
	[TRAIT_ISSUE_RATE] = "issue rate",
	[TRAIT_PORT] = "receive port",
	[TRAIT_DESCRIPTORS] = "descriptors",
};

bool trait_applies(enum trait trait, const struct settings *device)
{
	bool never_recovers = device->slow && device->slow_for_ns == 0;
	const bool applies[TRAIT_COUNT] = {
		[TRAIT_CLOSED_LOOP] = device->batch && device->offered_gb_s == 0,
		[TRAIT_FRAMES] = device->batch && device->offered_gb_s > 0,
		[TRAIT_SINK_PAUSES] = device->sink_pause_ns > 0,
		[TRAIT_CORE_PAUSES] = device->core_pause_ns > 0,
		[TRAIT_HICCUPS] = device->slow_for_ns > 0,
		[TRAIT_THROTTLE] = never_recovers && device->slow_gb_s > 0,
		[TRAIT_HANG] = never_recovers && device->slow_gb_s == 0,
		[TRAIT_WAKE_UP] = device->aspm != ASPM_OFF,
		[TRAIT_UNALIGNED] = device->alignment != SETTINGS_PAGE_BYTES,
		[TRAIT_ENGINE_QUEUE] = device->engine_queue > 0,
		[TRAIT_ISSUE_RATE] = device->issue_cycles > 1,
		[TRAIT_PORT] = device->port_bytes > 0,
		[TRAIT_DESCRIPTORS] = device->overhead_bytes > 0,
	};

	return applies[trait];
}
