// SPDX-License-Identifier: GPL-2.0-or-later
/* How many registers the driver reads and writes with interrupts off. */
#include <sched.h>

#include "kselftest/fixture.h"

#include "command.h"

#define PAIR_ACCESSES_MAX 10U

static const __u64 pair[] = { PERF_EVIDENCE_CYCLES, PERF_EVIDENCE_BYTES_RETIRED };

/* Since the last call. */
static __u64 irqs_off(void)
{
	static __u64 before;
	__u64 accesses = device_statistic(&device, "accesses_irqs_off") - before;

	before += accesses;
	return accesses;
}

/* Each in a group of its own. Returns how many the block offers. */
static int every_event_open(void)
{
	int count = 0, fd;

	for (__u64 id = 0; id < COUNTERS; id++)
		count += group_open(&device, &id, 1, &fd) >= 0;
	return count;
}

TEST_F(bound, a_pair_of_events_costs_at_most_10_beside_any_others)
{
	__u64 values[2], start, read, stop;
	int fds[2];

	ASSERT_GT(every_event_open(), 10);
	irqs_off();
	ASSERT_GE(group_open(&device, pair, 2, fds), 0);
	start = irqs_off();
	ASSERT_EQ(0, group_read(fds[0], values, 2));
	read = irqs_off();
	ASSERT_EQ(0, call(fds[0], PERF_EVENT_IOC_DISABLE, NULL));
	stop = irqs_off();

	printf("# accesses to start, read and stop a pair: %llu, %llu, %llu\n", start, read, stop);
	EXPECT_GT(values[0], 0U);
	EXPECT_GT(read, 0U);
	EXPECT_LE(start, PAIR_ACCESSES_MAX);
	EXPECT_LE(read, PAIR_ACCESSES_MAX);
	EXPECT_LE(stop, PAIR_ACCESSES_MAX);
}

/* To run a task with a pinned event, perf stops and starts all the CPU's other events. */
TEST_F(bound, a_pinned_task_costs_nothing_and_loses_nothing)
{
	struct perf_event_attr clock = event_attr(&device, PERF_COUNT_SW_TASK_CLOCK, 0);
	struct perf_evidence_snapshot before, after;
	char cpu[TEXT_BYTES] = "";
	__u64 values[2];
	cpu_set_t cpus;
	int fds[2];

	file_read(cpu, sizeof(cpu), "/sys/bus/event_source/devices/perf_evidence%u/cpumask",
		  device.index);
	CPU_ZERO(&cpus);
	CPU_SET(atoi(cpu), &cpus);
	ASSERT_EQ(0, sched_setaffinity(0, sizeof(cpus), &cpus));
	clock.type = PERF_TYPE_SOFTWARE;
	clock.pinned = 1;
	ASSERT_GE(event_open_attr(&clock, 0, -1, -1), 0);
	ASSERT_GE(group_open(&device, pair, 2, fds), 0);

	ASSERT_EQ(0, snapshot_take(self->fd, &before));
	irqs_off();
	for (int i = 0; i < 20; i++)
		usleep(5000);
	EXPECT_EQ(0U, irqs_off());
	ASSERT_EQ(0, snapshot_take(self->fd, &after));
	ASSERT_EQ(0, group_read(fds[0], values, 2));
	EXPECT_GT(values[0],
		  after.value[PERF_EVIDENCE_CYCLES] - before.value[PERF_EVIDENCE_CYCLES]);
}

TEST_F(bound, a_lost_device_is_probed_with_interrupts_on)
{
	__u64 patience = now_ns() + PATIENCE_MS * MS, held[2], values[2];
	struct perf_evidence_snapshot snapshot;
	int fds[2];

	ASSERT_GE(group_open(&device, pair, 2, fds), 0);
	refload(&device, "--fault dead");
	EXPECT_EQ(0, group_read(fds[0], held, 2));
	irqs_off();
	EXPECT_EQ(0, group_read(fds[0], values, 2));
	EXPECT_EQ(-ENODEV, snapshot_take(self->fd, &snapshot));
	EXPECT_EQ(0U, irqs_off());
	refload(&device, "--fault none");

	/* Perf gets it back with no other reader's help. */
	while (!group_read(fds[0], values, 2) && values[0] == held[0] && now_ns() < patience)
		usleep(1000);
	EXPECT_GT(values[0], held[0]);
}
