/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Plays a waveform into a monitor, a cycle at a time, and notes what makes it unfit to count. */
#ifndef REPLAY_PLAYER_H
#define REPLAY_PLAYER_H

#include "top.h"
#include "wiring.h"

struct player {
	struct vcd *vcd;
	const struct wiring *wiring;
	const struct top *top;
	const struct pin *pins[MAX_PORTS], *rst_n;

	bool ended; /* from then on the bus is idle */
	bool in_reset;
	bool offers; /* a valid was high at the last edge */
	uint64_t cycles;
	uint64_t time_ps; /* of the last edge */

	/* These start afresh with each reset, as the counters do. */
	struct {
		uint64_t edges, first_ticks, last_ticks, period_ticks;
		int64_t open_writes;
		struct error fault; /* the first */
	} since_reset;
};

/* Resets the monitor, since a waveform need not begin with that. */
int player_start(struct player *player, struct vcd *vcd, const struct wiring *wiring,
		 const struct top *top, uint16_t pool, struct error *error);
/* Fails only if the file cannot be read. */
int player_cycle(struct player *player, struct error *error);
/* The mean time between its edges, or 0. */
double player_period_ps(const struct player *player);

#endif /* REPLAY_PLAYER_H */
