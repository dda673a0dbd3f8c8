// SPDX-License-Identifier: GPL-2.0-or-later
/* Readers of a known load see that load, whatever other readers do. */
#include "kselftest/fixture.h"

#include "command.h"
#include "readers.h"

#define MIXED_LOAD "--set jitter=30 --set transfer=64:20,256:80 --set read_share=70 --cycles 300000"
/* Up to 1 ms between reads: several times within one snapshot. */
#define BUSY_PERF_BITS 10

/* Too short to span two snapshots often. */
static void burst(unsigned int depth)
{
	char arguments[TEXT_BYTES];

	snprintf(arguments, sizeof(arguments), "--set depth=%u --cycles 100", depth);
	refload(&device, arguments);
}

static __u64 peak(int fd)
{
	struct perf_evidence_snapshot snapshot;

	return snapshot_take(fd, &snapshot) ? ~0ULL : snapshot.value[PERF_EVIDENCE_OCCUPANCY_MAX];
}

TEST_F(bound, two_readers_keep_their_own_peaks_and_baselines)
{
	int quick = device_open(&device, O_RDONLY), slow = self->fd, late;
	struct perf_evidence_snapshot before, after;
	__u64 requests;

	ASSERT_EQ(0, snapshot_take(slow, &before));
	burst(20);
	requests = refload_count(&device, "requests");
	late = device_open(&device, O_RDONLY);
	EXPECT_EQ(20U, peak(quick));
	ASSERT_EQ(0, device_write(&device, "clear", "1"));
	burst(4);

	EXPECT_EQ(4U, peak(quick));
	EXPECT_EQ(0U, peak(quick));
	EXPECT_EQ(4U, peak(late));
	EXPECT_EQ(4U, KNOWN("occupancy_max"));
	EXPECT_EQ(refload_count(&device, "requests"), KNOWN("requests_issued"));
	ASSERT_EQ(0, snapshot_take(slow, &after));
	EXPECT_EQ(20U, after.value[PERF_EVIDENCE_OCCUPANCY_MAX]);
	EXPECT_EQ(250U, after.value[PERF_EVIDENCE_RTT_MIN]);
	EXPECT_EQ(requests + KNOWN("requests_issued"),
		  after.value[PERF_EVIDENCE_REQUESTS_ISSUED] -
			  before.value[PERF_EVIDENCE_REQUESTS_ISSUED]);
}

TEST_F(bound, peaks_survive_busy_readers)
{
	__u64 retries = device_statistic(&device, "retries");
	struct readers readers;

	readers_start(&readers, &device);
	readers.perf_rest_bits = BUSY_PERF_BITS;
	for (unsigned int depth = 12; depth > 4; depth--) {
		burst(depth);
		EXPECT_EQ(depth, peak(self->fd));
	}
	EXPECT_EQ(0U, readers_stop(&readers));
	EXPECT_GT(device_statistic(&device, "retries"), retries);
}

static int pin(pthread_t thread, unsigned int cpu)
{
	cpu_set_t cpus;

	CPU_ZERO(&cpus);
	CPU_SET(cpu, &cpus);
	return pthread_setaffinity_np(thread, sizeof(cpus), &cpus);
}

/*
 * Only the first snapshot after a burst holds its peak, so nobody else takes any, and a round
 * counts only if perf did latch over that one. From the same CPU it might never.
 */
TEST_F_TIMEOUT(bound, peaks_survive_when_perf_latches_over_them, 300)
{
	unsigned int rounds = 0, latched_over = 0;
	struct readers readers;

	readers_start_some(&readers, &device, 1U << READER_PERF);
	readers.perf_rest_bits = BUSY_PERF_BITS;
	EXPECT_EQ(0, pin(readers.threads[READER_PERF], 0));
	EXPECT_EQ(0, pin(pthread_self(), 1));
	for (; latched_over < 4 && rounds < 200; rounds++) {
		__u64 retries = device_statistic(&device, "retries");
		unsigned int depth = 5 + rounds % 8;

		burst(depth);
		EXPECT_EQ(depth, peak(self->fd));
		latched_over += device_statistic(&device, "retries") > retries;
	}
	TH_LOG("latched over in %u of %u rounds", latched_over, rounds);
	EXPECT_EQ(0U, readers_stop(&readers));
	EXPECT_EQ(4U, latched_over);
}

TEST_F(bound, perf_equals_the_character_device)
{
	static const __u64 group[] = {
		PERF_EVIDENCE_REQUESTS_ISSUED, PERF_EVIDENCE_REQUESTS_RETIRED,
		PERF_EVIDENCE_BYTES_ISSUED,    PERF_EVIDENCE_BYTES_RETIRED,
		PERF_EVIDENCE_WRITES_ISSUED,   PERF_EVIDENCE_BYTES_WRITTEN,
	};
	struct perf_evidence_snapshot before, after;
	__u64 values[ARRAY_SIZE(group)];
	int fds[ARRAY_SIZE(group)];

	ASSERT_EQ(0, snapshot_take(self->fd, &before));
	ASSERT_GE(group_open(&device, group, ARRAY_SIZE(group), fds), 0);
	refload(&device, MIXED_LOAD);
	ASSERT_EQ(0, group_read(fds[0], values, ARRAY_SIZE(group)));
	ASSERT_EQ(0, snapshot_take(self->fd, &after));

	for (unsigned int i = 0; i < ARRAY_SIZE(group); i++) {
		EXPECT_GT(values[i], 0U);
		EXPECT_EQ(after.value[group[i]] - before.value[group[i]], values[i]);
	}
	EXPECT_EQ(refload_count(&device, "requests"), values[0]);
}

TEST_F(bound, readers_do_not_change_what_the_engine_does)
{
	static const char *const keys[] = { "requests", "bytes", "cycles" };
	static const char load[] = "--set jitter=30 --set transfer=64:20,256:80 --cycles 500000";
	__u64 alone[ARRAY_SIZE(keys)], reads;
	struct readers readers;

	refload(&device, load);
	for (unsigned int i = 0; i < ARRAY_SIZE(keys); i++)
		alone[i] = refload_count(&device, keys[i]);
	readers_start(&readers, &device);
	reads = refload_count(&device, "bar_reads");
	refload(&device, load);
	EXPECT_EQ(0U, readers_stop(&readers));

	EXPECT_GT(refload_count(&device, "bar_reads"), reads + 1000);
	for (unsigned int i = 0; i < ARRAY_SIZE(keys); i++) {
		EXPECT_GT(alone[i], 0U);
		EXPECT_EQ(alone[i], refload_count(&device, keys[i]));
	}
}

/* As when an FPGA is programmed again and nobody tells the driver. */
TEST_F(bound, another_design_gets_not_even_one_write)
{
	struct perf_evidence_snapshot snapshot;
	__u64 writes = refload_count(&device, "bar_writes");

	refload(&device, "--fault bad_magic");
	refload(&device, "--fault reset");
	EXPECT_EQ(-ENODEV, snapshot_take(self->fd, &snapshot));
	EXPECT_EQ(writes, refload_count(&device, "bar_writes"));
	refload(&device, "--fault none");
	EXPECT_EQ(0, snapshot_take(self->fd, &snapshot));
}
