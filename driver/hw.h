/* SPDX-License-Identifier: GPL-2.0-only */
/* The block's registers. Nothing here locks, sleeps or logs, and every wait is bounded. */
#ifndef PEV_HW_H
#define PEV_HW_H

#include <linux/atomic.h>
#include <linux/types.h>

#include "counters.h"

struct pev_hw {
	void __iomem *regs;
	bool read64;
	atomic_long_t accesses;
	atomic_long_t accesses_irqs_off;
};

/* The registers that never change while one design is loaded. */
struct pev_identity {
	struct perf_evidence_info info;
	u32 magic;
	u32 counters;
};

/* Only reads. Returns -ENODEV for a wrong magic and -EPROTONOSUPPORT for a wrong version. */
int pev_hw_identify(struct pev_hw *hw, struct pev_identity *identity);

/* Whether the magic number is there. */
bool pev_hw_answers(struct pev_hw *hw);

/* Zeroes the counters and leaves @cookie in the block, where a reset will wipe it. */
void pev_hw_clear(struct pev_hw *hw, u32 cookie);

/*
 * Latches, and returns the snapshot's number in @sequence; or -ENODEV, -ETIMEDOUT, or
 * -ESTALE if the block no longer holds @cookie.
 */
int pev_hw_latch(struct pev_hw *hw, u32 cookie, bool restart_peaks, u32 *sequence);

/* Reads the latched value of each counter in @ids into @value, indexed by id; or -ENODEV. */
int pev_hw_read_counters(struct pev_hw *hw, const unsigned long *ids, u64 *value);

/*
 * Says whether what was read since the latch can be trusted: -ESTALE if the block no
 * longer holds @cookie, -EAGAIN if it has latched again.
 */
int pev_hw_verify(struct pev_hw *hw, u32 sequence, u32 cookie);

#endif /* PEV_HW_H */
