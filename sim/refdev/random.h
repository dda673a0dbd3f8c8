/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Seeded random numbers (SplitMix64), the same on every machine. Any state is a good seed. */
#ifndef REFDEV_RANDOM_H
#define REFDEV_RANDOM_H

#include <stdint.h>

struct random {
	uint64_t state;
};

/* Each @stream of a seed is a sequence of its own. */
static inline struct random random_seeded(uint32_t seed, uint32_t stream)
{
	return (struct random){ (uint64_t)stream << 32 | seed };
}

/* Uniform, from 0 up to but not including 1. */
static inline double random_unit(struct random *random)
{
	uint64_t bits;

	random->state += 0x9e3779b97f4a7c15;
	bits = random->state;
	bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
	bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
	return (double)((bits ^ bits >> 31) >> 11) / (1ULL << 53);
}

#endif /* REFDEV_RANDOM_H */
