/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The host's clock, on the same base as the time stamps of snapshots. */
#ifndef OS_CLOCK_H
#define OS_CLOCK_H

#include <limits.h>
#include <stdint.h>
#include <time.h>

#define NS_PER_SECOND 1000000000ULL
#define NS_PER_MS 1000000ULL
#define PS_PER_NS 1000

static inline uint64_t clock_now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

/* A timeout for poll() that lasts at least @ns, or as long as one can. */
static inline int clock_poll_ms(uint64_t ns)
{
	uint64_t ms = ns / NS_PER_MS + (ns % NS_PER_MS != 0);

	return ms < INT_MAX ? (int)ms : INT_MAX;
}

#endif /* OS_CLOCK_H */
