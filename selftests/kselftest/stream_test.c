// SPDX-License-Identifier: GPL-2.0-or-later
/* Periodic snapshots by read() and poll(). */
#include <poll.h>
#include <signal.h>
#include <sys/time.h>

#include "fixture.h"

#define RING_RECORDS 128

static struct perf_evidence_snapshot records[2 * RING_RECORDS];

TEST_F(bound, nothing_comes_until_it_is_started)
{
	EXPECT_EQ(0, stream_poll(self->fd, 0));
	EXPECT_EQ(-ENODATA, stream_read(self->fd, records, sizeof(records)));
}

TEST_F(bound, periods_have_limits)
{
	EXPECT_EQ(-EINVAL, stream_start(self->fd, PERF_EVIDENCE_MIN_PERIOD_NS - 1));
	EXPECT_EQ(-EINVAL, stream_start(self->fd, PERF_EVIDENCE_MAX_PERIOD_NS + 1));
	EXPECT_EQ(0, stream_start(self->fd, PERF_EVIDENCE_MIN_PERIOD_NS));
	EXPECT_EQ(0, stream_start(self->fd, PERF_EVIDENCE_MAX_PERIOD_NS));
}

TEST_F(bound, records_come_in_order_and_no_faster_than_asked)
{
	__u64 start = now_ns();

	ASSERT_EQ(0, stream_start(self->fd, 20 * MS));
	for (unsigned int i = 0; i < 10; i++) {
		ASSERT_EQ(RECORD_BYTES, stream_read(self->fd, &records[i], 2 * RECORD_BYTES - 1));
		EXPECT_GE(records[i].time_ns, start + i * 20 * MS);
		EXPECT_TRUE(!i || snapshot_follows(&records[i], &records[i - 1]));
		EXPECT_EQ(records[i].value[PERF_EVIDENCE_CYCLES],
			  records[i].value[PERF_EVIDENCE_OCCUPANCY_SAMPLES]);
	}
}

TEST_F(bound, first_record_comes_at_once_and_bad_reads_keep_it)
{
	int fd = device_open(&device, O_RDONLY | O_NONBLOCK);

	ASSERT_EQ(0, stream_start(fd, PERF_EVIDENCE_MAX_PERIOD_NS));
	ASSERT_EQ(POLLIN, stream_poll(fd, PATIENCE_MS));
	EXPECT_EQ(-EINVAL, stream_read(fd, records, RECORD_BYTES - 1));
	EXPECT_EQ(-EFAULT, stream_read(fd, NULL, RECORD_BYTES));
	EXPECT_EQ(RECORD_BYTES, stream_read(fd, records, sizeof(records)));
	EXPECT_EQ(0U, records[0].dropped);
	EXPECT_EQ(0, stream_poll(fd, 0));
	EXPECT_EQ(-EAGAIN, stream_read(fd, records, sizeof(records)));
	/* It is this file's stream alone. */
	EXPECT_EQ(-ENODATA, stream_read(self->fd, records, sizeof(records)));
}

TEST_F(bound, stopping_keeps_the_queue_and_restarting_empties_it)
{
	__u64 restart;

	ASSERT_EQ(0, stream_start(self->fd, PERF_EVIDENCE_MAX_PERIOD_NS));
	ASSERT_EQ(POLLIN, stream_poll(self->fd, PATIENCE_MS));
	restart = now_ns();
	ASSERT_EQ(0, stream_start(self->fd, PERF_EVIDENCE_MAX_PERIOD_NS));
	ASSERT_EQ(POLLIN, stream_poll(self->fd, PATIENCE_MS));
	ASSERT_EQ(0, stream_start(self->fd, 0));
	EXPECT_EQ(RECORD_BYTES, stream_read(self->fd, records, sizeof(records)));
	EXPECT_GT(records[0].time_ns, restart);
	EXPECT_EQ(-ENODATA, stream_read(self->fd, records, sizeof(records)));
}

TEST_F(bound, a_full_ring_counts_what_it_drops)
{
	__u64 full = device_statistic(&device, "snapshots") + RING_RECORDS;
	const struct perf_evidence_snapshot *last = &records[RING_RECORDS - 1];
	__u64 start = now_ns();
	struct perf_evidence_snapshot next;

	ASSERT_EQ(0, stream_start(self->fd, MS));
	while (device_statistic(&device, "snapshots") < full)
		usleep(100000);
	usleep(300000);
	EXPECT_EQ(full, device_statistic(&device, "snapshots"));

	ASSERT_EQ(RING_RECORDS * RECORD_BYTES, stream_read(self->fd, records, sizeof(records)));
	ASSERT_EQ(RECORD_BYTES, stream_read(self->fd, &next, sizeof(next)));
	EXPECT_TRUE(snapshot_follows(&next, last));
	EXPECT_GT(next.dropped, last->dropped);
	/* Each period is either a record or a drop. A tick may be late, but never early. */
	EXPECT_LE(RING_RECORDS + next.dropped, (now_ns() - start) / MS + 1);
	EXPECT_GE(RING_RECORDS + next.dropped, (last->time_ns - records[0].time_ns) / MS);
}

static void signal_ignore(int number)
{
}

TEST_F(bound, a_signal_ends_a_wait)
{
	struct itimerval often = { { 0, 50000 }, { 0, 50000 } };
	struct sigaction action = { .sa_handler = signal_ignore };

	ASSERT_EQ(0, stream_start(self->fd, PERF_EVIDENCE_MAX_PERIOD_NS));
	ASSERT_EQ(RECORD_BYTES, stream_read(self->fd, records, sizeof(records)));
	sigaction(SIGALRM, &action, NULL);
	setitimer(ITIMER_REAL, &often, NULL);
	EXPECT_EQ(-EINTR, stream_read(self->fd, records, sizeof(records)));
	signal(SIGALRM, SIG_IGN);
}

TEST_F(bound, closing_ends_the_stream)
{
	__u64 snapshots;

	ASSERT_EQ(0, stream_start(self->fd, MS));
	ASSERT_EQ(POLLIN, stream_poll(self->fd, PATIENCE_MS));
	close(self->fd);
	snapshots = device_statistic(&device, "snapshots");
	usleep(50000);
	EXPECT_EQ(snapshots, device_statistic(&device, "snapshots"));
}
