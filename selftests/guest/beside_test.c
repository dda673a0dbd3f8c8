// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * What can befall a device beside an owner, $OWNER, while it is being read. No access may go
 * astray. The last test takes the device away for good.
 */
#include <poll.h>

#include "kselftest/fixture.h"

#include "command.h"
#include "readers.h"

#define DEVICE "/sys/bus/pci/devices/%s/"
#define DRIVERS "/sys/bus/pci/drivers/"
#define ROUNDS 5

FIXTURE(beside)
{
	struct readers readers;
	int fd;
	struct perf_evidence_snapshot before;
};

#define BESIDE struct __test_metadata *_metadata, FIXTURE_DATA(beside) * self

static int attach(void)
{
	char window[TEXT_BYTES];

	snprintf(window, sizeof(window), "%s@0+0", device.address);
	return file_write(window, DRIVERS "perf_evidence/attach");
}

static int owner_write(const char *file)
{
	return file_write(device.address, DRIVERS "%s/%s", getenv("OWNER"), file);
}

FIXTURE_SETUP(beside)
{
	self->fd = device_open(&device, O_RDONLY);
	ASSERT_EQ(0, snapshot_take(self->fd, &self->before));
	readers_start_some(&self->readers, &device, (1 << READER_PERF) - 1);
}

FIXTURE_TEARDOWN(beside)
{
	char strays[4 * TEXT_BYTES] = "unread";

	EXPECT_EQ(0U, readers_stop(&self->readers));
	/* Those with decoding off or in a reset, which QEMU counts; the rest, the device does. */
	file_read(strays, sizeof(strays), "/run/vm/out/strays");
	EXPECT_STREQ("", strays);
	if (device_find(&(struct device){}))
		EXPECT_EQ(0U, refload_count(&device, "bar_unclaimed"));
}

static void expect_new_epoch(BESIDE)
{
	__u64 epoch = self->before.epoch;

	ASSERT_EQ(0, snapshot_take(self->fd, &self->before));
	EXPECT_GT(self->before.epoch, epoch);
	EXPECT_TRUE(readers_advance(&self->readers));
}

/* Waits until snapshots end with @error, and then lets the readers try for a while. */
static void expect_untouched(BESIDE, int error)
{
	__u64 patience = now_ns() + PATIENCE_MS * MS, accesses;
	int fd = device_open(&device, O_RDONLY | O_NONBLOCK);
	struct perf_evidence_snapshot snapshot;

	while (snapshot_take(fd, &snapshot) != error && now_ns() < patience)
		usleep(10000);
	ASSERT_LT(now_ns(), patience);
	accesses = device_statistic(&device, "accesses");
	usleep(100000);
	EXPECT_EQ(accesses, device_statistic(&device, "accesses"));
	close(fd);
}

static void expect_gone(BESIDE)
{
	struct perf_evidence_snapshot snapshot;

	EXPECT_EQ(POLLERR | POLLHUP, stream_poll(self->fd, PATIENCE_MS));
	EXPECT_EQ(-ENODEV, snapshot_take(self->fd, &snapshot));
	while (device_find(&(struct device){}))
		usleep(10000);
}

static void expect_return(BESIDE)
{
	ASSERT_EQ(0, attach());
	self->fd = device_open(&device, O_RDONLY);
	expect_new_epoch(_metadata, self);
}

/* Our own driver takes the function when it is found, and turns decoding on. */
static void remove_and_rescan(BESIDE)
{
	ASSERT_EQ(0, file_write("1", DEVICE "remove", device.address));
	expect_gone(_metadata, self);
	ASSERT_EQ(0, file_write("1", "/sys/bus/pci/rescan"));
	command_run(NULL, 0, "vm-bind $OWNER %s", device.address);
	ASSERT_EQ(0, file_write("on", DEVICE "power/control", device.address));
	expect_return(_metadata, self);
}

TEST_F(beside, owner_unbinding_and_binding)
{
	for (int i = 0; i < ROUNDS; i++) {
		ASSERT_EQ(0, owner_write("unbind"));
		if (!i)
			expect_untouched(_metadata, self, -EBUSY);
		ASSERT_EQ(0, owner_write("bind"));
		expect_new_epoch(_metadata, self);
	}
}

TEST_F(beside, function_level_reset)
{
	for (int i = 0; i < ROUNDS; i++) {
		ASSERT_EQ(0, file_write("1", DEVICE "reset", device.address));
		expect_new_epoch(_metadata, self);
	}
}

TEST_F(beside, reset_that_nobody_announces)
{
	refload(&device, "--fault reset");
	expect_new_epoch(_metadata, self);
}

TEST_F(beside, system_suspend)
{
	ASSERT_EQ(0, file_write("0", "/sys/module/suspend/parameters/pm_test_delay"));
	ASSERT_EQ(0, file_write("devices", "/sys/power/pm_test"));
	ASSERT_EQ(0, file_write("freeze", "/sys/power/state"));
	expect_new_epoch(_metadata, self);
}

/* The owner must be one that lets the function sleep. The block keeps its counts in D3hot. */
TEST_F(beside, runtime_suspend)
{
	struct perf_evidence_snapshot after;
	char state[TEXT_BYTES];

	for (int i = 0; i < ROUNDS; i++) {
		ASSERT_EQ(0, file_write("auto", DEVICE "power/control", device.address));
		expect_untouched(_metadata, self, -EHOSTDOWN);
		do
			file_read(state, sizeof(state), DEVICE "power/runtime_status",
				  device.address);
		while (!strcmp(state, "suspending\n"));
		EXPECT_STREQ("suspended\n", state);
		ASSERT_EQ(0, file_write("on", DEVICE "power/control", device.address));
		EXPECT_TRUE(readers_advance(&self->readers));
	}
	ASSERT_EQ(0, snapshot_take(self->fd, &after));
	EXPECT_EQ(self->before.epoch, after.epoch);
}

TEST_F(beside, detaching_with_files_open)
{
	for (int i = 0; i < ROUNDS; i++) {
		ASSERT_EQ(0, file_write(device.address, DRIVERS "perf_evidence/detach"));
		expect_gone(_metadata, self);
		expect_return(_metadata, self);
	}
}

/* The kernel resets the link. vfio-pci does not restore config space after that. */
TEST_F(beside, fatal_error)
{
	command_run(NULL, 0, "vm-monitor pcie_aer_inject_error port0 MALF_TLP");
	expect_untouched(_metadata, self, -ENXIO);
	remove_and_rescan(_metadata, self);
}

TEST_F(beside, removal_and_rescan)
{
	remove_and_rescan(_metadata, self);
}

TEST_F(beside, hot_removal)
{
	command_run(NULL, 0, "vm-monitor device_del dev0");
	expect_gone(_metadata, self);
}
