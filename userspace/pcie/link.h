/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a PCIe link can carry, and what packets cost on it. Unknown figures are NAN. */
#ifndef PCIE_LINK_H
#define PCIE_LINK_H

#include "base/quantity.h"
#include "base/unknown.h"

#define LINK_MAX_GENERATION 7
#define LINK_FIRST_FLIT_ONLY_GENERATION 6
/* The smallest read completion boundary: no completer splits finer. */
#define LINK_MIN_COMPLETION_BYTES 64
#define LINK_MAX_PAYLOAD_BYTES 4096

struct link {
	unsigned int generation; /* 1 for 2.5 GT/s, and so on; 0 if unknown */
	unsigned int width; /* lanes; 0 if unknown */
	enum tristate flit;
};

/* Bytes on the link beside the payload. */
struct tlp_cost {
	unsigned int request; /* a read request or a write */
	unsigned int completion;
};

/* Reads "gen4 x16", "16 GT/s x16" or "gen5 x8 flit". From gen6, flit mode is implied. */
int link_parse(const char *text, struct link *link, struct error *error);
struct formatted link_format(struct link link);
bool link_equal(struct link a, struct link b);
bool link_width_is_valid(unsigned int width);

double link_speed_gts(struct link link);
/* The generation that runs at @gts, or 0. */
unsigned int link_generation_at(double gts);
/* Bytes a second in one direction, before and after encoding. */
double link_raw_rate(struct link link);
double link_capacity(struct link link);

struct tlp_cost link_tlp_cost(struct link link, unsigned int address_bits, bool ecrc);
/* Link bytes for @bytes of data in TLPs of at most @piece bytes that each cost @cost. */
double link_bytes_for(uint64_t bytes, unsigned int piece, unsigned int cost);

#endif /* PCIE_LINK_H */
