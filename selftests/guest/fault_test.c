// SPDX-License-Identifier: GPL-2.0-or-later
/* What can befall a device while it is being read. The last test takes it away for good. */
#include <limits.h>
#include <poll.h>

#include "kselftest/fixture.h"

#include "command.h"
#include "readers.h"

#define DEVICE "/sys/bus/pci/devices/%s/"

enum {
	CYCLES,
	BREAKS,
	EVENTS
};

/* Busy readers of a loaded device, and a file and a perf group that only the test reads. */
FIXTURE(busy)
{
	struct readers readers;
	char driver[PATH_MAX];
	int fd, events[EVENTS];
	struct perf_evidence_snapshot before;
	__u64 counts[EVENTS];
};

#define BUSY struct __test_metadata *_metadata, FIXTURE_DATA(busy) * self

FIXTURE_SETUP(busy)
{
	static const __u64 group[EVENTS] = { PERF_EVIDENCE_CYCLES, DISCONTINUITIES };
	char link[PATH_MAX];

	snprintf(link, sizeof(link), DEVICE "driver", device.address);
	ASSERT_NE(NULL, realpath(link, self->driver));
	refload(&device, "--fault none");
	refload(&device, "--stop");
	refload(&device, "--start");
	self->fd = device_open(&device, O_RDONLY);
	ASSERT_GE(group_open(&device, group, EVENTS, self->events), 0);
	readers_start(&self->readers, &device);
	ASSERT_EQ(0, snapshot_take(self->fd, &self->before));
	ASSERT_EQ(0, group_read(self->events[0], self->counts, EVENTS));
	ASSERT_EQ(0U, self->counts[BREAKS]);
}

FIXTURE_TEARDOWN(busy)
{
	EXPECT_EQ(0U, readers_stop(&self->readers));
	if (device_find(&(struct device){}))
		refload(&device, "--stop");
}

/* Since the set-up, perf has seen one break and added nothing. */
static void expect_counts_held(BUSY)
{
	__u64 counts[EVENTS];

	ASSERT_EQ(0, group_read(self->events[0], counts, EVENTS));
	EXPECT_EQ(self->counts[CYCLES], counts[CYCLES]);
	EXPECT_EQ(1U, counts[BREAKS]);
}

static void expect_recovery(BUSY)
{
	struct perf_evidence_snapshot after;
	__u64 counts[EVENTS];

	ASSERT_EQ(0, snapshot_take(self->fd, &after));
	EXPECT_GT(after.epoch, self->before.epoch);
	expect_counts_held(_metadata, self);
	EXPECT_TRUE(readers_advance(&self->readers));
	ASSERT_EQ(0, group_read(self->events[0], counts, EVENTS));
	EXPECT_GT(counts[CYCLES], self->counts[CYCLES]);
	EXPECT_EQ(1U, counts[BREAKS]);
}

/* Reads past the records that were queued, and returns what stopped it. */
static long stream_drain(int fd)
{
	struct perf_evidence_snapshot record;
	long result;

	do
		result = stream_read(fd, &record, sizeof(record));
	while (result > 0);
	return result;
}

static void expect_gone(BUSY)
{
	struct perf_evidence_sizing sizing = { 1, 1, .request_bytes = 1 };
	struct perf_event_attr attr = event_attr(&device, PERF_EVIDENCE_CYCLES, -1);
	struct perf_evidence_path any;

	EXPECT_EQ(-ENODEV, stream_drain(self->fd));
	EXPECT_EQ(POLLERR | POLLHUP, stream_poll(self->fd, 0));
	EXPECT_EQ(-ENODEV, call(self->fd, PERF_EVIDENCE_IOC_INFO, &any));
	EXPECT_EQ(-ENODEV, call(self->fd, PERF_EVIDENCE_IOC_SNAPSHOT, &any));
	EXPECT_EQ(-ENODEV, call(self->fd, PERF_EVIDENCE_IOC_PATH, &any));
	EXPECT_EQ(-ENODEV, call(self->fd, PERF_EVIDENCE_IOC_SIZING, &sizing));
	EXPECT_EQ(-ENODEV, call(self->fd, PERF_EVIDENCE_IOC_CLEAR, NULL));
	EXPECT_EQ(-ENODEV, stream_start(self->fd, MS));
	expect_counts_held(_metadata, self);
	while (device_find(&(struct device){}))
		usleep(10000);
	usleep(100000);
	EXPECT_EQ(-ENODEV, event_open_attr(&attr, -1, 0, -1));
}

/* An old file stays dead beside the device that has come back. */
static void expect_return(BUSY)
{
	EXPECT_EQ(-ENODEV, stream_start(self->fd, MS));
	self->fd = device_open(&device, O_RDONLY);
	expect_recovery(_metadata, self);
}

TEST_F(busy, unbinding_with_files_open)
{
	ASSERT_EQ(0, stream_start(self->fd, MS));
	ASSERT_EQ(0, file_write(device.address, "%s/unbind", self->driver));
	expect_gone(_metadata, self);
	ASSERT_EQ(0, file_write(device.address, "%s/bind", self->driver));
	expect_return(_metadata, self);
}

TEST_F_TIMEOUT(busy, unbinding_and_binding_many_times, 3000)
{
	int cycles = atoi(getenv("BIND_CYCLES") ?: "1000");
	unsigned long readings = self->readers.readings[READER_IOCTL];
	__u64 seed = 1;

	for (int i = 0; i < cycles; i++) {
		ASSERT_EQ(0, file_write(device.address, "%s/unbind", self->driver));
		ASSERT_EQ(0, file_write(device.address, "%s/bind", self->driver));
		/* So that the next unbinding finds the readers at another point. */
		usleep(random_width(&seed, 15));
	}
	printf("# %d cycles, with %lu snapshots between them\n", cycles,
	       self->readers.readings[READER_IOCTL] - readings);
	expect_return(_metadata, self);
}

TEST_F(busy, function_level_reset)
{
	ASSERT_EQ(0, file_write("1", DEVICE "reset", device.address));
	expect_recovery(_metadata, self);
}

TEST_F(busy, reset_that_nobody_announces)
{
	refload(&device, "--fault reset");
	expect_recovery(_metadata, self);
}

TEST_F(busy, error_recovery)
{
	struct perf_evidence_snapshot snapshot;

	command_run(NULL, 0, "vm-monitor pcie_aer_inject_error port0 MALF_TLP");
	do {
		usleep(10000);
		ASSERT_EQ(0, snapshot_take(self->fd, &snapshot));
	} while (snapshot.epoch == self->before.epoch);
	expect_recovery(_metadata, self);
}

TEST_F(busy, suspend)
{
	ASSERT_EQ(0, file_write("0", "/sys/module/suspend/parameters/pm_test_delay"));
	ASSERT_EQ(0, file_write("devices", "/sys/power/pm_test"));
	ASSERT_EQ(0, file_write("freeze", "/sys/power/state"));
	expect_recovery(_metadata, self);
}

static int pmu_cpu(void)
{
	char text[TEXT_BYTES] = "-1";

	file_read(text, sizeof(text), "/sys/bus/event_source/devices/perf_evidence%u/cpumask",
		  device.index);
	return atoi(text);
}

/* Nothing is lost while the events move, so their count spans two snapshots taken inside it. */
TEST_F(busy, cpu_going_offline)
{
	struct perf_evidence_snapshot before, after;
	__u64 counts[EVENTS];

	ASSERT_EQ(1, pmu_cpu());
	ASSERT_EQ(0, snapshot_take(self->fd, &before));
	ASSERT_EQ(0, file_write("0", "/sys/devices/system/cpu/cpu1/online"));
	EXPECT_EQ(0, pmu_cpu());
	EXPECT_TRUE(readers_advance(&self->readers));
	ASSERT_EQ(0, file_write("1", "/sys/devices/system/cpu/cpu1/online"));
	ASSERT_EQ(0, snapshot_take(self->fd, &after));
	ASSERT_EQ(0, group_read(self->events[0], counts, EVENTS));

	EXPECT_EQ(before.epoch, after.epoch);
	EXPECT_EQ(0U, counts[BREAKS]);
	EXPECT_GT(counts[CYCLES] - self->counts[CYCLES],
		  after.value[PERF_EVIDENCE_CYCLES] - before.value[PERF_EVIDENCE_CYCLES]);
}

/* Leaves the fault on. */
static void expect_outage(BUSY, const char *fault, int error)
{
	struct perf_evidence_snapshot snapshot;

	ASSERT_EQ(0, stream_start(self->fd, 20 * MS));
	refload(&device, fault);
	EXPECT_EQ(error, snapshot_take(self->fd, &snapshot));
	EXPECT_EQ(error, stream_drain(self->fd));
	device_await_sysfs();
	EXPECT_TRUE(is_unknown("cycles"));
	EXPECT_TRUE(is_unknown("steady"));
	EXPECT_GT(device_read_all(&device), COUNTERS);
	EXPECT_EQ(error, device_write(&device, "clear", "1"));
	expect_counts_held(_metadata, self);
	expect_counts_held(_metadata, self);
}

TEST_F(busy, reading_all_ones)
{
	expect_outage(_metadata, self, "--fault dead", -ENODEV);
	refload(&device, "--fault none");
	expect_recovery(_metadata, self);
}

TEST_F(busy, snapshot_never_completing)
{
	expect_outage(_metadata, self, "--fault stuck", -ETIMEDOUT);
	refload(&device, "--fault none");
	expect_recovery(_metadata, self);
}

TEST_F(busy, turning_into_another_design)
{
	__u64 writes;

	expect_outage(_metadata, self, "--fault bad_magic", -ENODEV);
	writes = refload_count(&device, "bar_writes");
	EXPECT_EQ(-ENODEV, call(device_open(&device, O_RDWR), PERF_EVIDENCE_IOC_CLEAR, NULL));
	EXPECT_EQ(writes, refload_count(&device, "bar_writes"));
	refload(&device, "--fault none");
	expect_recovery(_metadata, self);
}

TEST_F(busy, removal_and_rescan)
{
	ASSERT_EQ(0, file_write("1", DEVICE "remove", device.address));
	expect_gone(_metadata, self);
	ASSERT_EQ(0, file_write("1", "/sys/bus/pci/rescan"));
	expect_return(_metadata, self);
}

/* The test sleeps in read() when the device goes. */
TEST_F(busy, hot_removal)
{
	ASSERT_EQ(0, stream_start(self->fd, PERF_EVIDENCE_MAX_PERIOD_NS));
	command_run(NULL, 0, "vm-monitor device_del dev0");
	expect_gone(_metadata, self);
}
