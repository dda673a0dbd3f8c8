/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A run against an earlier one of the same workload: how the rate changed, and what moved. */
#ifndef GATE_BASELINE_H
#define GATE_BASELINE_H

#include "gate/attribution.h"
#include "gate/run.h"

struct moved_term {
	enum limit limit;
	double worse; /* by what factor; under 1 if it got better */
	char was[64], now[64];
};

/* All zeros if there is no baseline. */
struct baseline {
	bool given;
	double rate; /* the baseline's, on the contract's basis */
	/* Shares of that; NAN if the run cannot be compared with it. */
	double change; /* negative for a fall */
	double noise; /* the change that chance could make */
	bool regressed;
	unsigned int moved_count;
	struct moved_term moved[LIMIT_COUNT]; /* worst first */
};

/* Fails, with the cause, if @old cannot stand as a baseline for its contract. */
int baseline_check(const struct run *old, struct error *error);
/* Adds to the remarks of @run whatever weakens the comparison. */
void baseline_compare(const struct run *old, struct run *run, struct baseline *baseline);

#endif /* GATE_BASELINE_H */
