/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One direction of the link. DLLPs and replays stretch every TLP by their share of its time. */
#ifndef REFDEV_LINK_H
#define REFDEV_LINK_H

#include "config_space.h"
#include "pipe.h"

struct link {
	struct pipe pipe;
	unsigned int header_bytes; /* what a TLP costs beside its payload */
	double replayed_per_byte;
	double replay_owed;
};

enum link_direction {
	LINK_UPSTREAM,
	LINK_DOWNSTREAM
};

void link_train(struct link *link, enum link_direction direction, const struct settings *settings,
		const struct negotiated *terms);

/* The bytes on the wire for @payload, sent as @tlps TLPs of which only the last is ragged. */
static inline unsigned int link_wire_bytes(const struct link *link, unsigned int payload,
					   unsigned int tlps)
{
	return roundup(payload, 4) + tlps * link->header_bytes;
}

/* The bytes that are sent again along with @wire_bytes. */
static inline unsigned int link_replay(struct link *link, unsigned int wire_bytes)
{
	unsigned int bytes;

	link->replay_owed += wire_bytes * link->replayed_per_byte;
	bytes = link->replay_owed;
	link->replay_owed -= bytes;
	return bytes;
}

#endif /* REFDEV_LINK_H */
