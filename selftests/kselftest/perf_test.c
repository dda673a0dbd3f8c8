// SPDX-License-Identifier: GPL-2.0-or-later
/* The PMU perf_evidenceN. */
#include "fixture.h"

#define PMU "/sys/bus/event_source/devices/perf_evidence%u/"

enum {
	CYCLES,
	SAMPLES,
	BREAKS,
	EVENTS
};

static const __u64 group[EVENTS] = { PERF_EVIDENCE_CYCLES, PERF_EVIDENCE_OCCUPANCY_SAMPLES,
				     DISCONTINUITIES };

static int event_try(struct perf_event_attr attr, int pid, int cpu, int leader)
{
	int fd = event_open_attr(&attr, pid, cpu, leader);

	return fd < 0 ? fd : close(fd);
}

/* The config that a named event stands for. */
static int event_lookup(const char *name)
{
	char text[TEXT_BYTES];
	unsigned int config;
	int length = file_read(text, sizeof(text), PMU "events/%s", device.index, name);

	if (length < 0)
		return length;
	return sscanf(text, "event=%x", &config) == 1 ? (int)config : -EPROTO;
}

TEST_F(bound, each_connected_sum_is_an_event_and_nothing_else)
{
	struct perf_evidence_snapshot snapshot;

	ASSERT_EQ(0, snapshot_take(self->fd, &snapshot));
	for (int id = 0; id < COUNTERS; id++) {
		bool offered = snapshot_has(&snapshot, id) &&
			       counters[id].kind == PERF_EVIDENCE_KIND_SUM;

		EXPECT_EQ(offered ? id : -ENOENT,
			  event_lookup(id ? counters[id].name : "device_cycles"));
		EXPECT_EQ(offered ? 0 : -EINVAL, event_try(event_attr(&device, id, -1), -1, 0, -1));
	}
	EXPECT_EQ(DISCONTINUITIES, event_lookup("discontinuities"));
	EXPECT_EQ(-ENOENT, event_lookup("cycles"));
	EXPECT_EQ(-EINVAL, event_try(event_attr(&device, COUNTERS, -1), -1, 0, -1));
	EXPECT_EQ(-EINVAL, event_try(event_attr(&device, 1ULL << 32, -1), -1, 0, -1));
}

TEST_F(bound, sampling_tasks_and_foreign_leaders_are_refused)
{
	struct perf_event_attr attr = event_attr(&device, PERF_EVIDENCE_CYCLES, -1);
	struct perf_event_attr clock = event_attr(&device, PERF_COUNT_SW_CPU_CLOCK, -1);
	int leader;

	EXPECT_EQ(-EINVAL, event_try(attr, 0, -1, -1));
	EXPECT_EQ(-EINVAL, event_try(attr, 0, 0, -1));
	clock.type = PERF_TYPE_SOFTWARE;
	leader = event_open_attr(&clock, -1, 0, -1);
	ASSERT_GE(leader, 0);
	EXPECT_EQ(-EINVAL, event_try(attr, -1, 0, leader));
	attr.sample_period = 1000;
	EXPECT_EQ(-EOPNOTSUPP, event_try(attr, -1, 0, -1));
}

TEST_F(bound, counts_lie_between_snapshots_around_them)
{
	struct perf_evidence_snapshot at[4];
	__u64 values[EVENTS], cycles[4];
	int fds[EVENTS];

	ASSERT_EQ(0, snapshot_take(self->fd, &at[0]));
	ASSERT_GE(group_open(&device, group, EVENTS, fds), 0);
	ASSERT_EQ(0, snapshot_take(self->fd, &at[1]));
	usleep(50000);
	ASSERT_EQ(0, snapshot_take(self->fd, &at[2]));
	ASSERT_EQ(0, group_read(fds[0], values, EVENTS));
	ASSERT_EQ(0, snapshot_take(self->fd, &at[3]));
	for (int i = 0; i < 4; i++)
		cycles[i] = at[i].value[PERF_EVIDENCE_CYCLES];

	EXPECT_GT(values[CYCLES], cycles[2] - cycles[1]);
	EXPECT_LT(values[CYCLES], cycles[3] - cycles[0]);
	EXPECT_EQ(0U, values[BREAKS]);
}

/* These two counters are equal in any one snapshot, and differ between any two. */
TEST_F(bound, a_group_starts_reads_and_stops_on_one_snapshot)
{
	__u64 values[EVENTS], stopped[EVENTS], samples;
	int fds[EVENTS], others[EVENTS];

	ASSERT_GE(group_open(&device, group, EVENTS, fds), 0);
	ASSERT_GE(group_open(&device, group, EVENTS, others), 0);
	samples = device_statistic(&device, "perf_samples");
	for (int i = 0; i < 10; i++) {
		ASSERT_EQ(0, group_read(fds[0], values, EVENTS));
		EXPECT_EQ(values[CYCLES], values[SAMPLES]);
	}
	EXPECT_EQ(samples + 10, device_statistic(&device, "perf_samples"));

	ASSERT_EQ(0, call(fds[0], PERF_EVENT_IOC_DISABLE, NULL));
	ASSERT_EQ(0, group_read(fds[0], stopped, EVENTS));
	EXPECT_GT(stopped[CYCLES], values[CYCLES]);
	EXPECT_EQ(stopped[CYCLES], stopped[SAMPLES]);
	ASSERT_EQ(0, group_read(fds[0], values, EVENTS));
	EXPECT_EQ(stopped[CYCLES], values[CYCLES]);
}

TEST_F(bound, other_events_coming_and_going_cost_no_counts)
{
	struct perf_evidence_snapshot before, after;
	__u64 values[EVENTS];
	int fds[EVENTS], other = -1;

	ASSERT_GE(group_open(&device, group, EVENTS, fds), 0);
	ASSERT_EQ(0, snapshot_take(self->fd, &before));
	for (int i = 0; i < 50; i++) {
		ASSERT_GE(group_open(&device, &(__u64){ PERF_EVIDENCE_STALL_HOST }, 1, &other), 0);
		close(other);
	}
	ASSERT_EQ(0, snapshot_take(self->fd, &after));
	ASSERT_EQ(0, group_read(fds[0], values, EVENTS));
	EXPECT_GT(values[CYCLES],
		  after.value[PERF_EVIDENCE_CYCLES] - before.value[PERF_EVIDENCE_CYCLES]);
}

TEST_F(bound, counts_hold_across_a_clear_and_then_go_on)
{
	__u64 before[EVENTS], across[EVENTS], after[EVENTS];
	int fds[EVENTS];

	ASSERT_GE(group_open(&device, group, EVENTS, fds), 0);
	ASSERT_EQ(0, group_read(fds[0], before, EVENTS));
	ASSERT_EQ(0, call(device_open(&device, O_RDWR), PERF_EVIDENCE_IOC_CLEAR, NULL));
	ASSERT_EQ(0, group_read(fds[0], across, EVENTS));
	ASSERT_EQ(0, group_read(fds[0], after, EVENTS));

	EXPECT_EQ(0U, before[BREAKS]);
	EXPECT_EQ(before[CYCLES], across[CYCLES]);
	EXPECT_EQ(1U, across[BREAKS]);
	EXPECT_GT(after[CYCLES], across[CYCLES]);
	EXPECT_EQ(1U, after[BREAKS]);
}
