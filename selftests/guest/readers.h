/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Threads that read the reference device busily, one on each interface, and check all that
 * they get. They carry on through resets and rebinding, and accept only the errors of those.
 */
#ifndef GUEST_READERS_H
#define GUEST_READERS_H

#include <pthread.h>
#include <stdatomic.h>

#include "kselftest/device.h"

enum reader_kind {
	READER_SYSFS,
	READER_IOCTL,
	READER_STREAM,
	READER_PERF,
	READER_KINDS
};

struct readers {
	const struct device *device;
	unsigned int kinds; /* a bit for each that runs */
	pthread_t threads[READER_KINDS];
	atomic_bool stopping;
	atomic_uint sysfs_rest_us; /* between two turns */
	atomic_uint perf_rest_bits; /* between two reads: microseconds, of up to so many bits */
	atomic_ulong readings[READER_KINDS]; /* that succeeded */
	atomic_ulong torn; /* readings that no one cycle could have given */
	atomic_ulong wrong; /* other errors, and counts that fell or leapt; each is printed */
};

void readers_start(struct readers *readers, const struct device *device);
void readers_start_some(struct readers *readers, const struct device *device, unsigned int kinds);
/* Returns whether each of them gets a new reading before patience runs out. */
bool readers_advance(struct readers *readers);
/* Returns how many readings were torn or wrong. */
unsigned long readers_stop(struct readers *readers);

#endif /* GUEST_READERS_H */
