// SPDX-License-Identifier: GPL-2.0-or-later
/* usage: compete N. Competing readers take N snapshots under load. Fails if any is torn. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "command.h"
#include "readers.h"

#define PROGRESS_STEP 10000

static unsigned long snapshots(const struct readers *readers)
{
	return readers->readings[READER_IOCTL] + readers->readings[READER_STREAM];
}

static void snapshots_await(const struct readers *readers, unsigned long wanted)
{
	unsigned long told = 0;

	while (snapshots(readers) < wanted && !readers->wrong) {
		if (snapshots(readers) >= told + PROGRESS_STEP) {
			told += PROGRESS_STEP;
			fprintf(stderr, "%lu of %lu, %lu torn\n", told, wanted, readers->torn);
		}
		usleep(500000);
	}
}

int main(int argc, char **argv)
{
	unsigned long wanted = argc == 2 ? strtoul(argv[1], NULL, 10) : 0, faults;
	struct readers readers;
	struct device device;
	__u64 retries;

	if (!wanted || !device_find(&device))
		errx(2, "needs a number of snapshots, and a device");
	refload(&device, "--set jitter=30 --start");
	retries = device_statistic(&device, "retries");
	readers_start(&readers, &device);
	/* Leaves most of the time to those who take whole snapshots. */
	readers.sysfs_rest_us = 200000;
	readers.perf_rest_bits = 21;
	snapshots_await(&readers, wanted);
	faults = readers_stop(&readers);
	refload(&device, "--stop");

	printf("%lu snapshots beside %lu perf reads and %lu turns at sysfs: ", snapshots(&readers),
	       readers.readings[READER_PERF], readers.readings[READER_SYSFS]);
	printf("%lu torn, %llu retried\n", readers.torn,
	       device_statistic(&device, "retries") - retries);
	return faults ? 1 : 0;
}
