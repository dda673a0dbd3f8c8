// SPDX-License-Identifier: GPL-2.0-or-later
/* Between an owner's reset_prepare and reset_done calls. The owner is the module attach_test. */
#include <poll.h>

#include "kselftest/fixture.h"

#include "command.h"

static int pause_set(const char *paused)
{
	return file_write(paused, "/sys/module/attach_test/parameters/paused");
}

TEST_F(bound, nothing_touches_a_paused_block)
{
	int impatient = device_open(&device, O_RDWR | O_NONBLOCK);
	struct perf_evidence_path any;
	__u64 accesses, cycles;
	int event = -1;

	ASSERT_EQ(0, stream_start(self->fd, MS));
	ASSERT_GE(group_open(&device, &(__u64){ PERF_EVIDENCE_CYCLES }, 1, &event), 0);
	ASSERT_EQ(0, pause_set("1"));
	accesses = refload_accesses(&device);
	device_await_sysfs();

	EXPECT_EQ(-EBUSY, call(impatient, PERF_EVIDENCE_IOC_SNAPSHOT, &any));
	EXPECT_EQ(-EBUSY, call(impatient, PERF_EVIDENCE_IOC_PATH, &any));
	EXPECT_EQ(-EBUSY, call(impatient, PERF_EVIDENCE_IOC_CLEAR, NULL));
	EXPECT_GE(device_open(&device, O_RDONLY), 0);
	EXPECT_GT(device_read_all(&device), COUNTERS);
	EXPECT_TRUE(is_unknown("cycles"));
	EXPECT_TRUE(is_unknown("usable_tags"));
	EXPECT_EQ(0, group_read(event, &cycles, 1));
	EXPECT_EQ(accesses, refload_accesses(&device));
	EXPECT_EQ(0, pause_set("0"));
}

TEST_F(bound, a_caller_waits_for_the_new_epoch)
{
	struct perf_evidence_snapshot before, after;

	ASSERT_EQ(0, snapshot_take(self->fd, &before));
	ASSERT_EQ(0, pause_set("1"));
	if (!fork()) {
		usleep(200000);
		_exit(pause_set("0"));
	}
	ASSERT_EQ(0, snapshot_take(self->fd, &after));
	EXPECT_GT(after.epoch, before.epoch);
}

TEST_F(bound, a_pause_without_end_hangs_nobody)
{
	struct perf_evidence_snapshot snapshot;

	ASSERT_EQ(0, pause_set("1"));
	EXPECT_EQ(0, stream_start(self->fd, 100 * MS));
	EXPECT_EQ(-EBUSY, snapshot_take(self->fd, &snapshot));
	EXPECT_EQ(POLLERR, stream_poll(self->fd, PATIENCE_MS));
	EXPECT_EQ(-EBUSY, stream_read(self->fd, &snapshot, sizeof(snapshot)));
	ASSERT_EQ(0, pause_set("0"));

	while (stream_read(self->fd, &snapshot, sizeof(snapshot)) == -EBUSY)
		continue;
	EXPECT_GT(snapshot.dropped, 0U);
}
