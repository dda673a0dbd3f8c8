/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the signal of a waveform that drives each of a monitor's ports. Case does not matter. */
#ifndef REPLAY_WIRING_H
#define REPLAY_WIRING_H

#include "buses.h"
#include "vcd.h"

/* The clock and the reset are watched too. */
#define MAX_PORTS (VCD_MAX_SIGNALS - 2)

struct names {
	const char *scope; /* or the end of its path; NULL for the only one that has the bus */
	const char *prefix;
	const char *signals[VCD_MAX_SIGNALS]; /* each "PORT=NAME" or "PORT=NUMBER" */
	unsigned int signal_count;
};

struct wire {
	const struct port *port;
	const struct vcd_signal *signal; /* NULL if it is tied */
	struct vcd_value tied;
};

struct wiring {
	struct wire clock, reset;
	bool reset_is_low;
	struct wire wires[MAX_PORTS]; /* in the order of the ports, less the absent groups */
	unsigned int count;
};

int wiring_find(struct vcd *vcd, const struct bus *bus, const struct names *names,
		struct wiring *wiring, struct error *error);
bool wiring_has(const struct wiring *wiring, enum group group);
/* NULL if that port is tied, or absent. */
const struct vcd_signal *wiring_signal(const struct wiring *wiring, const char *port);

static inline const struct vcd_value *wire_value(const struct wire *wire)
{
	return wire->signal ? &wire->signal->value : &wire->tied;
}

#endif /* REPLAY_WIRING_H */
