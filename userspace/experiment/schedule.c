// SPDX-License-Identifier: GPL-2.0-or-later

#include "base/alloc.h"
#include "experiment/schedule.h"

/* SplitMix64 */
static uint64_t draw(uint64_t *state)
{
	uint64_t z = *state += 0x9e3779b97f4a7c15;

	z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
	z = (z ^ z >> 27) * 0x94d049bb133111eb;
	return z ^ z >> 31;
}

static void shuffle(struct slot *slots, size_t count, uint64_t *state)
{
	for (; count > 1; count--) {
		struct slot *other = &slots[draw(state) % count], last = slots[count - 1];

		slots[count - 1] = *other;
		*other = last;
	}
}

/* Fills one block at the level that @slot has, and returns the end of it. */
static struct slot *fill_block(const struct plan *plan, struct slot slot, struct slot *block,
			       uint64_t *state)
{
	struct slot *next = block;

	for (slot.arm = 0; slot.arm < ARM_COUNT; slot.arm++)
		for (slot.delay = 0; slot.delay < plan_variants(plan, slot.arm); slot.delay++)
			for (unsigned int i = 0; i < plan->repeats; i++) {
				slot.seed = (uint32_t)(draw(state) % INT32_MAX) + 1;
				*next++ = slot;
			}
	shuffle(block, next - block, state);
	return next;
}

struct slot *schedule_make(const struct plan *plan, uint64_t seed)
{
	struct slot *slots = xcalloc(plan_run_count(plan), sizeof(*slots)), *next = slots;
	unsigned int levels = plan_level_count(plan);

	for (unsigned int block = 1; block <= plan->blocks; block++) {
		struct slot order[PLAN_MAX_ITEMS];

		for (unsigned int i = 0; i < levels; i++)
			order[i] = (struct slot){ .block = block, .level = i };
		shuffle(order, levels, &seed);
		for (unsigned int i = 0; i < levels; i++)
			next = fill_block(plan, order[i], next, &seed);
	}
	return slots;
}
