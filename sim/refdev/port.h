/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The device's receive port, which moves a beat of completion data a cycle at most.
 *
 * A port of finite width starts each completion on a new beat. The unlimited one packs
 * completions into beats wider than any link can fill, and never makes one wait.
 */
#ifndef REFDEV_PORT_H
#define REFDEV_PORT_H

#include "pipe.h"

#define PORT_PACKED_BYTES 1024

struct port {
	unsigned int width; /* in bytes; 0 is unlimited */
	unsigned int moved; /* of the completion in hand, or of the beat that is being packed */
};

/*
 * Works on a completion of @bytes, and returns true once all of it has passed.
 * @is_last says that no more data is due, which sends off a packed beat.
 */
static inline bool port_move(struct port *port, unsigned int bytes, bool is_last,
			     struct block_taps *taps)
{
	if (!port->width) {
		port->moved += bytes;
		taps->completion_beat |= is_last || port->moved >= PORT_PACKED_BYTES;
		port->moved = is_last ? 0 : port->moved % PORT_PACKED_BYTES;
		return true;
	}
	if (taps->completion_beat)
		return false;
	taps->completion_beat = true;
	port->moved += port->width;
	if (port->moved < bytes)
		return false;
	port->moved = 0;
	return true;
}

/* The time that a completion of @bytes takes, beyond the cycle in which it arrives. */
static inline uint64_t port_ticks(const struct port *port, unsigned int bytes)
{
	return port->width ? (bytes - 1) / port->width * TICKS_PER_CYCLE : 0;
}

#endif /* REFDEV_PORT_H */
