/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The most payload that a link carries in transfers of one size, in one direction at
 * a time. Acks, flow control and skips are left out, so no real link reaches it.
 */
#ifndef PCIE_CEILING_H
#define PCIE_CEILING_H

#include "pcie/link.h"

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

#endif /* PCIE_CEILING_H */
