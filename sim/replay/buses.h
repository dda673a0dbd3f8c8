/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The ports of each monitor's top, and the parameters that follow from a waveform. */
#ifndef REPLAY_BUSES_H
#define REPLAY_BUSES_H

#include "settings.h"

enum role {
	ROLE_VALID, /* the next port is its ready */
	ROLE_READY,
	ROLE_FIELD, /* must be known while the ROLE_VALID before it is high */
	ROLE_DATA, /* holds payload too, so an unknown bit is no fault */
	ROLE_LEVEL, /* must always be known */
};

/* Only the first is always needed. A waveform has all of another group's signals, or none. */
enum group {
	GROUP_BUS,
	GROUP_WRITES,
	GROUP_PENDING,
	GROUP_CREDITS,
	GROUP_TAG0,
	GROUP_TAG1
};

struct port {
	const char *name;
	enum role role;
	enum group group;
	const char *alias; /* the vendor's name for it */
	int opens; /* the writes that a transfer puts in flight, or ends if negative */
};

struct wiring;

struct bus {
	const char *name;
	enum bus_id id;
	const struct port *ports; /* ends with an empty one */
	/* Adds " NAME=VALUE" to @parameters for each that suits the waveform. */
	int (*shape)(const struct wiring *wiring, const struct settings *settings, char *parameters,
		     size_t size, struct error *error);
};

/* NULL if there is none of that name. */
const struct bus *bus_named(const char *name);

#endif /* REPLAY_BUSES_H */
