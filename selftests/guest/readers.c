// SPDX-License-Identifier: GPL-2.0-or-later
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "readers.h"

#define RETRY_US 2000
#define PERF_REST_BITS 17
#define SYSFS_REST_US 10000
#define STREAM_PERIOD_NS (20 * MS)
/* Hours of the simulated clock, and far below what a subtraction across a reset leaves. */
#define IMPOSSIBLE_CYCLES (1ULL << 40)

static void complain(struct readers *readers, const char *what, long result)
{
	if (readers->wrong++ < 10)
		printf("# %s: %ld\n", what, result);
}

/* A missing file or device, or a stuck or sleeping one, is what the tests bring about. */
static void failure_judge(struct readers *readers, const char *what, long result)
{
	if (result != -ENODEV && result != -ENOENT && result != -ENXIO && result != -ETIMEDOUT &&
	    result != -EHOSTDOWN)
		complain(readers, what, result);
	usleep(RETRY_US);
}

/* These relations hold in every cycle, between counters that are read far apart. */
static bool snapshot_is_whole(const struct perf_evidence_snapshot *snapshot)
{
	const __u64 *value = snapshot->value;
	__u64 reading = value[PERF_EVIDENCE_ISSUE_CYCLES] + value[PERF_EVIDENCE_STALL_NO_BUFFER];
	__u64 writing = value[PERF_EVIDENCE_WRITE_CYCLES];

	for (int id = PERF_EVIDENCE_STALL_NO_TAG; id <= PERF_EVIDENCE_STALL_HOST; id++)
		reading += value[id];
	for (int id = PERF_EVIDENCE_WRITE_STALL_NO_CREDIT; id <= PERF_EVIDENCE_WRITE_STALL_HOST;
	     id++)
		writing += value[id];
	return value[PERF_EVIDENCE_CYCLES] == value[PERF_EVIDENCE_OCCUPANCY_SAMPLES] &&
	       value[PERF_EVIDENCE_CYCLES] == reading && value[PERF_EVIDENCE_CYCLES] == writing &&
	       value[PERF_EVIDENCE_REQUESTS_ISSUED] - value[PERF_EVIDENCE_REQUESTS_RETIRED] ==
		       value[PERF_EVIDENCE_OCCUPANCY];
}

/* Returns 1 for a snapshot, and 0 if there is none yet. */
static long snapshot_next(int fd, enum reader_kind kind, struct perf_evidence_snapshot *snapshot)
{
	long result;

	if (kind == READER_IOCTL)
		return snapshot_take(fd, snapshot) ?: 1;
	if (!stream_poll(fd, 100))
		return 0;
	result = stream_read(fd, snapshot, sizeof(*snapshot));
	if (result == -EAGAIN)
		return 0;
	return result < 0 ? result : 1;
}

/* Reads one open file until it fails. */
static long file_follow(struct readers *readers, enum reader_kind kind, int fd,
			struct perf_evidence_snapshot *last)
{
	long result = kind == READER_STREAM ? stream_start(fd, STREAM_PERIOD_NS) : 0;
	struct perf_evidence_snapshot snapshot;

	while (result >= 0 && !readers->stopping) {
		result = snapshot_next(fd, kind, &snapshot);
		if (result <= 0)
			continue;
		readers->torn += !snapshot_is_whole(&snapshot);
		if (!snapshot_follows(&snapshot, last))
			complain(readers, "a count fell in epoch", snapshot.epoch);
		*last = snapshot;
		readers->readings[kind]++;
	}
	return result;
}

static void *cdev_read(struct readers *readers, enum reader_kind kind)
{
	struct perf_evidence_snapshot last = {};

	while (!readers->stopping) {
		int fd = device_open(readers->device,
				     O_RDONLY | (kind == READER_STREAM ? O_NONBLOCK : 0));
		long result = fd < 0 ? fd : file_follow(readers, kind, fd, &last);

		if (fd >= 0)
			close(fd);
		if (result < 0)
			failure_judge(readers, "character device", result);
	}
	return NULL;
}

static void *ioctl_thread(void *readers)
{
	return cdev_read(readers, READER_IOCTL);
}

static void *stream_thread(void *readers)
{
	return cdev_read(readers, READER_STREAM);
}

/* A few files a turn: on a slow machine each file of a whole pass would cost a snapshot. */
static void *sysfs_thread(void *context)
{
	struct readers *readers = context;

	for (unsigned int turn = 0; !readers->stopping; turn++) {
		const char *const names[] = { counters[turn % COUNTERS].name, "usable_tags",
					      "cycles" };
		int result = 0;
		__u64 value;

		for (unsigned int i = 0; i < sizeof(names) / sizeof(*names); i++) {
			result = device_read(readers->device, names[i], &value);
			if (result && result != -ENODATA)
				failure_judge(readers, "sysfs", result);
		}
		readers->readings[READER_SYSFS] += !result;
		usleep(readers->sysfs_rest_us);
	}
	return NULL;
}

/*
 * One group for the whole time. It reads in bursts, so that some snapshots are latched over
 * until their last attempt and others not at all.
 */
static void *perf_thread(void *context)
{
	static const __u64 group[] = { PERF_EVIDENCE_CYCLES, PERF_EVIDENCE_OCCUPANCY_SAMPLES };
	struct readers *readers = context;
	__u64 values[2], last = 0, seed = 1;
	int fds[2];

	if (group_open(readers->device, group, 2, fds) < 0)
		errx(1, "cannot open perf events");
	for (; !readers->stopping; usleep(random_width(&seed, readers->perf_rest_bits))) {
		int result = group_read(fds[0], values, 2);

		if (result) {
			complain(readers, "perf", result);
			continue;
		}
		readers->torn += values[0] != values[1];
		if (values[0] - last >= IMPOSSIBLE_CYCLES)
			complain(readers, "a perf count moved by", values[0] - last);
		readers->readings[READER_PERF] += values[0] > last;
		last = values[0];
	}
	close(fds[1]);
	close(fds[0]);
	return NULL;
}

static bool is_running(const struct readers *readers, int kind)
{
	return readers->kinds >> kind & 1;
}

void readers_start_some(struct readers *readers, const struct device *device, unsigned int kinds)
{
	static void *(*const threads[READER_KINDS])(void *) = {
		[READER_SYSFS] = sysfs_thread,
		[READER_IOCTL] = ioctl_thread,
		[READER_STREAM] = stream_thread,
		[READER_PERF] = perf_thread,
	};

	memset(readers, 0, sizeof(*readers));
	readers->device = device;
	readers->kinds = kinds;
	readers->sysfs_rest_us = SYSFS_REST_US;
	readers->perf_rest_bits = PERF_REST_BITS;
	for (int kind = 0; kind < READER_KINDS; kind++)
		if (is_running(readers, kind) &&
		    pthread_create(&readers->threads[kind], NULL, threads[kind], readers))
			errx(1, "cannot start a reader");
	if (!readers_advance(readers))
		errx(1, "the readers get nothing");
}

void readers_start(struct readers *readers, const struct device *device)
{
	readers_start_some(readers, device, (1U << READER_KINDS) - 1);
}

bool readers_advance(struct readers *readers)
{
	__u64 patience = now_ns() + 3 * PATIENCE_MS * MS;
	unsigned long before[READER_KINDS];

	for (int kind = 0; kind < READER_KINDS; kind++)
		before[kind] = readers->readings[kind];
	for (int kind = 0; kind < READER_KINDS; kind++)
		while (is_running(readers, kind) && readers->readings[kind] == before[kind] &&
		       now_ns() < patience)
			usleep(RETRY_US);
	return now_ns() < patience;
}

unsigned long readers_stop(struct readers *readers)
{
	readers->stopping = true;
	for (int kind = 0; kind < READER_KINDS; kind++)
		if (is_running(readers, kind))
			pthread_join(readers->threads[kind], NULL);
	return readers->torn + readers->wrong;
}
