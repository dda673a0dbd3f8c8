/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One type of flow control credit. Each comes back a fixed number of cycles after it is spent. */
#ifndef REFDEV_CREDITS_H
#define REFDEV_CREDITS_H

#include "pipe.h"
#include "settings.h"

#define CREDITS_DELAY_LINE 4096

_Static_assert(SETTINGS_MAX_CREDIT_RETURN_NS / NS_PER_CYCLE < CREDITS_DELAY_LINE, "too short");

struct credits {
	unsigned int advertised; /* 0 is unlimited */
	unsigned int delay, spent;
	uint16_t due[CREDITS_DELAY_LINE]; /* by cycle */
};

static inline void credits_collect(struct credits *credits, uint64_t cycle)
{
	if (!credits->spent)
		return;
	credits->spent -= credits->due[cycle % CREDITS_DELAY_LINE];
	credits->due[cycle % CREDITS_DELAY_LINE] = 0;
}

/* A TLP that needs more than was ever advertised goes alone, so nothing hangs. */
static inline bool credits_lack(const struct credits *credits, unsigned int count)
{
	return credits->spent && credits->spent + count > credits->advertised;
}

static inline void credits_spend(struct credits *credits, uint64_t cycle, unsigned int count)
{
	if (!credits->advertised)
		return;
	credits->spent += count;
	credits->due[(cycle + credits->delay) % CREDITS_DELAY_LINE] = count;
}

#endif /* REFDEV_CREDITS_H */
