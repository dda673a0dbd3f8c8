/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The most payload that a link carries in transfers of one size, in one direction at
 * a time. Acks, flow control and skips are left out, so no real link reaches it.
 */
#ifndef PCIE_CEILING_H
#define PCIE_CEILING_H

#include "pcie/link.h"

/* As the device sees it: it reads from the host. */
enum dma_direction {
	DIRECTION_UNKNOWN,
	DIRECTION_READ,
	DIRECTION_WRITE,
	DIRECTION_BOTH, /* the sum of the two */
};

struct ceiling_terms {
	struct link link;
	unsigned int mps_bytes, mrrs_bytes;
	unsigned int address_bits;
	bool ecrc;
};

/* Bytes a second, or NAN if a term that it needs is unknown. */
struct ceiling {
	double write;
	double read; /* with completions as large as they may be */
	double read_split; /* with completions cut at every 64 bytes */
};

struct ceiling ceiling_at(struct ceiling_terms terms, unsigned int transfer_bytes);
/* The most in @direction. If that is unknown, it is the higher of the two single ones. */
double ceiling_in(struct ceiling_terms terms, unsigned int transfer_bytes,
		  enum dma_direction direction);

/* "read", "write" or "both"; NULL if it is unknown. */
const char *direction_name(enum dma_direction direction);
int direction_parse(const char *text, enum dma_direction *direction, struct error *error);

#endif /* PCIE_CEILING_H */
