// SPDX-License-Identifier: GPL-2.0-or-later
/* What reading costs, as counts and as ratios within this run. */
#include <err.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "command.h"

#define PAIRS 1001
#define SNAPSHOT_RATIO_MAX 1.1
#define CATS 20
#define CAT_RATIO_MAX 1.1
#define STREAM_SECONDS 5
#define STREAM_GROWTH_MAX_KIB 64

static struct device device;
static bool missed;

static const char *judge(bool met)
{
	missed |= !met;
	return met ? "met" : "MISSED";
}

/* The accesses that the driver makes for a snapshot, and nothing else. */
static void bare_snapshot(volatile char *regs, __u64 *value)
{
	volatile __u32 *sequence = (volatile __u32 *)(regs + PERF_EVIDENCE_REG_SEQUENCE);
	__u32 before = *(volatile __u64 *)sequence;

	*(volatile __u32 *)(regs + PERF_EVIDENCE_REG_COMMAND) = PERF_EVIDENCE_COMMAND_SNAPSHOT;
	while (*sequence == before)
		continue;
	for (int id = 0; id < COUNTERS; id++)
		value[id] = *(volatile __u64 *)(regs + PERF_EVIDENCE_REG_COUNTER(id));
	(void)*(volatile __u64 *)sequence;
	(void)*(volatile __u32 *)(regs + PERF_EVIDENCE_REG_MAGIC);
}

static volatile char *registers_map(void)
{
	char path[PATH_MAX];
	void *regs;

	snprintf(path, sizeof(path), "/sys/bus/pci/devices/%s/resource0", device.address);
	regs = mmap(NULL, PERF_EVIDENCE_WINDOW_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED,
		    open(path, O_RDWR), 0);
	if (regs == MAP_FAILED)
		err(2, "%s", path);
	return regs;
}

static void snapshot_must(int fd)
{
	struct perf_evidence_snapshot snapshot;

	if (snapshot_take(fd, &snapshot))
		err(2, "snapshot");
}

static void accesses_print(int fd, volatile char *regs)
{
	__u64 irqs_off = device_statistic(&device, "accesses_irqs_off"), value[COUNTERS];
	__u64 start = refload_accesses(&device), driver;

	snapshot_must(fd);
	driver = refload_accesses(&device) - start;
	bare_snapshot(regs, value);
	printf("register accesses a snapshot: %llu, %llu with interrupts off; bare loop %llu\n",
	       driver, device_statistic(&device, "accesses_irqs_off") - irqs_off,
	       refload_accesses(&device) - start - driver);
}

static int compare(const void *a, const void *b)
{
	const double *left = a, *right = b;

	return (*left > *right) - (*left < *right);
}

static double median(double *values)
{
	qsort(values, PAIRS, sizeof(*values), compare);
	return values[PAIRS / 2];
}

/* In pairs, taking turns to go first, so that a noisy host weighs on both alike. */
static void snapshot_time_print(int fd, volatile char *regs)
{
	static double times[2][PAIRS], ratios[PAIRS];
	__u64 value[COUNTERS];
	double ratio;

	for (int i = 0; i < PAIRS; i++) {
		for (int turn = 0; turn < 2; turn++) {
			bool bare = (i + turn) % 2;
			__u64 start = now_ns();

			if (bare)
				bare_snapshot(regs, value);
			else
				snapshot_must(fd);
			times[bare][i] = now_ns() - start;
		}
		ratios[i] = times[0][i] / times[1][i];
	}
	ratio = median(ratios);
	printf("snapshot: %.0f us by ioctl, %.0f us bare; median ratio %.3f (at most %.2f: %s)\n",
	       median(times[0]) / 1000, median(times[1]) / 1000, ratio, SNAPSHOT_RATIO_MAX,
	       judge(ratio <= SNAPSHOT_RATIO_MAX));
}

/* The same calls as cat makes, without the time that it takes to start. */
static void cat_print(void)
{
	__u64 snapshots = device_statistic(&device, "snapshots"), start = now_ns();
	double ms, ratio;
	int files = 0;

	for (int i = 0; i < CATS; i++)
		files = device_read_all(&device);
	ms = (double)(now_ns() - start) / MS;
	snapshots = device_statistic(&device, "snapshots") - snapshots;
	ratio = snapshots / (ms / 10);
	printf("cat * of %d files: %.1f ms and %.1f snapshots; %.2f for each 10 ms (about 1: %s)\n",
	       files, ms / CATS, (double)snapshots / CATS, ratio,
	       judge(files > 0 && ratio <= CAT_RATIO_MAX));
}

/* Slab and vmalloc memory, and pages taken directly, as a large kmalloc() does. */
static long kernel_kib(void)
{
	static const char *const keys[] = { "MemTotal:",  "MemFree:", "\nCached:",
					    "AnonPages:", "Buffers:", "SReclaimable:" };
	char text[4096];
	long kib = 0;

	file_read(text, sizeof(text), "/proc/meminfo");
	for (unsigned int i = 0; i < sizeof(keys) / sizeof(*keys); i++)
		kib += (i ? -1 : 1) * atol(strstr(text, keys[i]) + strlen(keys[i]));
	return kib;
}

/* Returns the number of records. */
static __u64 stream_consume(int fd, int seconds)
{
	struct perf_evidence_snapshot record = {};
	__u64 records = 0;

	for (__u64 end = now_ns() + seconds * 1000 * MS; now_ns() < end; records++)
		if (stream_read(fd, &record, sizeof(record)) < 0)
			err(2, "stream");
	return records;
}

static void stream_print(int fd)
{
	struct perf_evidence_snapshot queued[1024];
	long start, reading, stalled, bytes;
	__u64 records;

	if (stream_start(fd, MS))
		err(2, "stream");
	memset(queued, 0, sizeof(queued));
	stream_consume(fd, 1);
	start = kernel_kib();
	records = stream_consume(fd, STREAM_SECONDS);
	reading = kernel_kib() - start;
	sleep(STREAM_SECONDS);
	stalled = kernel_kib() - start;
	bytes = stream_read(fd, queued, sizeof(queued));
	stream_start(fd, 0);
	printf("stream: kernel memory %+ld KiB after %llu records, ", reading, records);
	printf("%+ld KiB after %d s unread, with %ld bytes queued (constant: %s)\n", stalled,
	       STREAM_SECONDS, bytes,
	       judge(reading <= STREAM_GROWTH_MAX_KIB && stalled <= STREAM_GROWTH_MAX_KIB));
}

int main(void)
{
	volatile char *regs;
	int fd;

	if (!device_find(&device))
		errx(2, "no device");
	fd = device_open(&device, O_RDONLY);
	regs = registers_map();
	accesses_print(fd, regs);
	snapshot_time_print(fd, regs);
	cat_print();
	stream_print(fd);
	return missed;
}
