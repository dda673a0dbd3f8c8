/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the counters should read, worked out in plain C. It never saturates or loses a retire. */
#ifndef EXPECTED_H
#define EXPECTED_H

#include "access.h"

struct expected {
	uint32_t taps; /* those connected */
	uint16_t pool;
	uint64_t running[PERF_EVIDENCE_NR_COUNTERS];
	uint64_t latched[PERF_EVIDENCE_NR_COUNTERS];
	uint64_t now;
	uint64_t window_sum;
	uint64_t stuck; /* the length of the stretch in progress */
	bool following;
	bool followed_is_unloaded;
	uint16_t followed_tag;
	uint64_t followed_since;
};

void expected_init(struct expected *expected, uint32_t taps, uint16_t pool);

/* Accounts for one cycle, and for the command (or 0) that arrives in it. */
void expected_step(struct expected *expected, const struct block_taps *taps, uint32_t command);

#endif /* EXPECTED_H */
