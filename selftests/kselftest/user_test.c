// SPDX-License-Identifier: GPL-2.0-or-later
/* What an ordinary user, and a member of the device's group, can and cannot do. */
#include <grp.h>
#include <sys/stat.h>

#include "fixture.h"

#define NOBODY 65534

/* Each test has a process of its own, so this lasts for one. */
static int become_nobody(gid_t group)
{
	return setgroups(0, NULL) || setegid(group) || seteuid(NOBODY);
}

TEST_F(bound, anyone_can_read_every_sysfs_file)
{
	ASSERT_EQ(0, become_nobody(NOBODY));
	EXPECT_GT(device_read_all(&device), COUNTERS);
}

TEST_F(bound, a_user_can_neither_clear_nor_set_the_target)
{
	ASSERT_EQ(0, become_nobody(NOBODY));
	EXPECT_EQ(-EACCES, device_write(&device, "clear", "1"));
	EXPECT_EQ(-EACCES, device_write(&device, "target_rate_mb_s", "1"));
	EXPECT_EQ(-EACCES, device_open(&device, O_RDWR));
}

TEST_F(bound, a_user_cannot_watch_finely)
{
	struct perf_event_attr attr = event_attr(&device, PERF_EVIDENCE_CYCLES, -1);
	char text[TEXT_BYTES];

	ASSERT_GT(file_read(text, sizeof(text), "/proc/sys/kernel/perf_event_paranoid"), 0);
	ASSERT_EQ(0, become_nobody(NOBODY));
	EXPECT_EQ(-EACCES, device_open(&device, O_RDONLY));
	if (atoi(text) > 0)
		EXPECT_EQ(-EACCES, event_open_attr(&attr, -1, 0, -1));
	EXPECT_EQ(-EACCES,
		  file_read(text, sizeof(text), "/sys/kernel/debug/perf_evidence/%s/registers",
			    device.address));
}

TEST_F(bound, read_access_is_enough_for_all_but_clearing)
{
	struct perf_evidence_snapshot snapshot;
	struct perf_evidence_path path;
	struct stat status;
	int fd = self->fd;

	ASSERT_EQ(0, fstat(fd, &status));
	ASSERT_EQ(0, become_nobody(status.st_gid));
	EXPECT_EQ(-EACCES, device_open(&device, O_RDWR));
	/* Without the udev rule, the file that root opened stands in. */
	if (status.st_mode & 0040)
		fd = device_open(&device, O_RDONLY);
	EXPECT_EQ(0, snapshot_take(fd, &snapshot));
	EXPECT_EQ(0, call(fd, PERF_EVIDENCE_IOC_PATH, &path));
	EXPECT_EQ(0, stream_start(fd, MS));
	EXPECT_EQ(RECORD_BYTES, stream_read(fd, &snapshot, sizeof(snapshot)));
	EXPECT_EQ(-EPERM, call(fd, PERF_EVIDENCE_IOC_CLEAR, NULL));
}
