/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How much of the tightest link a span used. Unknown figures are NAN. */
#ifndef MEASURE_LINK_USE_H
#define MEASURE_LINK_USE_H

#include "measure/recording.h"

/* Bytes in one direction. */
struct link_flow {
	double payload;
	double tlp; /* with headers and framing; the least that the taps allow */
	double tlp_most; /* the most that they allow */
	double replayed;
	double overhead; /* of @tlp, for descriptors and status */
};

struct link_use {
	const struct hop *hop; /* the lower end of the link, in the recording; NULL if unknown */
	double raw_bytes; /* what one direction could signal in the span */
	double capacity_bytes; /* the same after encoding */
	struct link_flow down; /* toward the device: completions */
	struct link_flow up; /* toward the host: requests and writes */
	bool up_is_busier;
	/* Of the busier direction: */
	double utilisation;
	double utilisation_most;
	double with_replays;
};

struct link_use link_use_measure(const struct recording *recording, const struct span *span,
				 double clock_hz);
const struct link_flow *link_use_busier(const struct link_use *use);
/* The share of the busier direction's TLP bytes that descriptors and status take. */
double link_use_overhead(const struct link_use *use);

#endif /* MEASURE_LINK_USE_H */
