/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Little's law for tags and credits: what must be in flight to carry a rate.
 * The arithmetic is exact, and rounds up once. A zero term is an unknown one,
 * and gives 0, which means "no answer" and never "enough".
 */
#ifndef PCIE_SIZING_H
#define PCIE_SIZING_H

#include "base/util.h"

#define SIZING_SENSITIVITY_ROWS 6
#define CREDIT_BYTES 16

struct sizing {
	uint64_t rate_bytes_per_s;
	uint64_t time_ps; /* the round trip, or the credit return time */
	double request_bytes; /* a mean counts to a thousandth of a byte */
};

struct sensitivity {
	const char *change;
	struct sizing terms;
	uint64_t required;
};

/* Tags, or header credits. Also 0 if the answer is too large to hold. */
uint64_t sizing_required(struct sizing terms);
uint64_t sizing_data_credits(struct sizing terms);
/* How far the rate that @available can carry lies above the target: 0.024 for 2.4%, or NAN. */
double sizing_margin(struct sizing terms, uint64_t available);
struct sizing sizing_halved(struct sizing terms);
/* The terms as they are, then five ways for them to move. */
void sizing_sensitivity(struct sizing terms, struct sensitivity rows[SIZING_SENSITIVITY_ROWS]);

#endif /* PCIE_SIZING_H */
