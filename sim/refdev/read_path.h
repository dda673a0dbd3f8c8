/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What happens to a read between its issue and its retirement.
 *
 *   flight -> completer -> downstream link -> receive port -> sink
 *
 * The flight is whatever remains of the round trip when the time that the read
 * would spend in the others, were it alone, is taken off. Reads overtake one
 * another in flight only; the rest are queues.
 */
#ifndef REFDEV_READ_PATH_H
#define REFDEV_READ_PATH_H

#include "link.h"
#include "pace.h"
#include "port.h"
#include "random.h"

struct read_request {
	uint16_t bytes;
	uint16_t completions_left, bytes_left;
	uint16_t next_completion_bytes;
	unsigned int completion_wire_bytes; /* the mean */
	uint64_t completer_ticks, link_ticks, sink_ticks, completion_ticks;
	uint64_t received_at; /* when its last byte comes off the link */
};

struct flight {
	uint64_t lands_at;
	uint16_t tag;
};

struct read_path {
	struct pipe completer, sink;
	struct link link;
	struct port port;
	bool sink_has_read; /* it has begun on the oldest one that was received */
	unsigned int completion_bytes;
	double rtt_ns, jitter;
	struct random random;

	struct read_request request[SETTINGS_MAX_TAGS]; /* by tag */
	struct flight flights[SETTINGS_MAX_TAGS]; /* a heap, the earliest first */
	unsigned int flight_count;
	/* A ring of the tags that have landed, and how many ever passed each point. */
	uint16_t landed[SETTINGS_MAX_TAGS];
	unsigned int served, received, retired;
};

/* Takes up new settings or terms. Reads that are under way keep their times. */
void read_path_configure(struct read_path *path, const struct settings *settings,
			 const struct negotiated *terms);
/* The read leaves the device at @now, which may be still to come. */
void read_path_issue(struct read_path *path, uint64_t now, uint16_t tag, uint32_t address,
		     uint16_t bytes);
/* Runs the cycle that begins at @now, and fills in its completions and retires. */
void read_path_step(struct read_path *path, const struct paces *paces, uint64_t now,
		    struct block_taps *taps);

#endif /* REFDEV_READ_PATH_H */
