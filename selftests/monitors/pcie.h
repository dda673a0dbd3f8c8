/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An engine and a host that exchange packets. amd.c and tlp.c put them on their buses. */
#ifndef PCIE_H
#define PCIE_H

#include "traffic.h"

enum kind {
	READ,
	WRITE,
	ATOMIC,
	MESSAGE,
	COMPLETION
};

enum outcome {
	GOOD,
	POISONED,
	BAD_STATUS,
	TIMED_OUT, /* AMD's core makes this completion up */
	UNEXPECTED, /* no request awaits it */
};

/* The host's BAR access is a READ or WRITE toward the device, and a COMPLETION back. */
struct packet {
	enum kind kind;
	unsigned int tag, bytes, dwords;
	unsigned int first_be, last_be;
	enum outcome outcome;
	unsigned int offset, lacking;
	bool last, discontinued;
};

/* One beat. A segment holds part of one packet, or nothing. */
struct segment {
	struct packet packet;
	bool used, start, stop;
	unsigned int from, dwords; /* of the packet, with its descriptor */
};

struct stream {
	/* Set by the bus */
	unsigned int segments, segment_dwords, header_dwords, ready_latency;
	bool has_gaps, starts_low;

	struct segment beat[MAX_LANES];
	bool valid, ready, fresh, discontinue;
	bool open, waits;
	struct segment current;
	uint64_t past_ready;
};

struct pcie {
	struct stream tx, rx;
	bool is_amd;
	bool tag_given[2];
	unsigned int given_tag[2], free_credits[3];
	bool credits_selected, credits_shown;
};

extern struct pcie pcie;

void pcie_reset(void);
bool pcie_cycle(bool offers_work, struct truth *truth);

#endif /* PCIE_H */
