/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The ways in which a device can be untidy, by which the scores are broken down. */
#ifndef ACCURACY_TRAITS_H
#define ACCURACY_TRAITS_H

#include "refdev/settings.h"

enum trait {
	TRAIT_CLOSED_LOOP,
	TRAIT_FRAMES,
	TRAIT_SINK_PAUSES,
	TRAIT_CORE_PAUSES,
	TRAIT_HICCUPS,
	TRAIT_THROTTLE,
	TRAIT_HANG,
	TRAIT_WAKE_UP,
	TRAIT_UNALIGNED,
	TRAIT_ENGINE_QUEUE,
	TRAIT_ISSUE_RATE,
	TRAIT_PORT,
	TRAIT_DESCRIPTORS,
	TRAIT_COUNT
};

extern const char *const trait_names[TRAIT_COUNT];

bool trait_applies(enum trait trait, const struct settings *device);

#endif /* ACCURACY_TRAITS_H */
