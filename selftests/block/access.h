/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Commands and counters by name, for the tests of the block. */
#ifndef ACCESS_H
#define ACCESS_H

#include "block/block.h"
#include "perf_evidence.h"

#define SNAPSHOT PERF_EVIDENCE_COMMAND_SNAPSHOT
#define RESTART_PEAKS PERF_EVIDENCE_COMMAND_RESTART_PEAKS
#define CLEAR PERF_EVIDENCE_COMMAND_CLEAR
#define ALL_TAPS 0x3fff /* those of BLOCK_ALL_TAPS */
#define WINDOW_CYCLES 65536

/*
 * The command belongs to the second of the three cycles that this takes, unless it must wait
 * for the block to finish with an earlier command or a reset. A read waits for that too.
 */
static inline void block_command(struct block *block, uint32_t command)
{
	block_write32(block, PERF_EVIDENCE_REG_COMMAND, command);
}

static inline uint64_t block_counter(struct block *block, unsigned int id)
{
	uint64_t low = block_read32(block, PERF_EVIDENCE_REG_COUNTER(id));

	return low | (uint64_t)block_read32(block, PERF_EVIDENCE_REG_COUNTER(id) + 4) << 32;
}

#endif /* ACCESS_H */
