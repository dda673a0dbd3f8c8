/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Something that passes bytes at a fixed rate, one piece after another: a link
 * direction, the completer, the sink, a throttle.
 *
 * Time is kept in ticks, about a million to the cycle, so the fraction of a cycle
 * that one piece leaves over goes to the next.
 */
#ifndef REFDEV_PIPE_H
#define REFDEV_PIPE_H

#include <sys/param.h>

#include "block/block.h"

#define TICKS_PER_CYCLE (1ULL << 20)
#define NS_PER_CYCLE (1000000000 / BLOCK_CLOCK_HZ)

struct pipe {
	double ticks_per_byte;
	uint64_t free_at;
};

/* To the nearest cycle, and at least one. */
static inline uint64_t cycles_from_ns(double ns)
{
	return MAX((uint64_t)(ns / NS_PER_CYCLE + 0.5), 1);
}

/* A rate of 0 is unlimited. */
static inline void pipe_set_rate(struct pipe *pipe, double gb_s)
{
	pipe->ticks_per_byte = gb_s > 0 ? TICKS_PER_CYCLE / (gb_s * NS_PER_CYCLE) : 0;
}

static inline uint64_t pipe_ticks(const struct pipe *pipe, unsigned int bytes)
{
	return (int64_t)(bytes * pipe->ticks_per_byte + 0.5);
}

/* Can a piece start in the cycle that begins at @now? */
static inline bool pipe_is_ready(const struct pipe *pipe, uint64_t now)
{
	return pipe->free_at < now + TICKS_PER_CYCLE;
}

/* Queues a piece that arrives at @now and takes @ticks. Returns when it is through. */
static inline uint64_t pipe_pass(struct pipe *pipe, uint64_t now, uint64_t ticks)
{
	pipe->free_at = MAX(pipe->free_at, now) + ticks;
	return pipe->free_at;
}

static inline void pipe_pass_bytes(struct pipe *pipe, uint64_t now, unsigned int bytes)
{
	pipe_pass(pipe, now, pipe_ticks(pipe, bytes));
}

#endif /* REFDEV_PIPE_H */
