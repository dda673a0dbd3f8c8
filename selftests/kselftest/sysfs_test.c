// SPDX-License-Identifier: GPL-2.0-or-later
/* The perf_evidence folder of the PCI device. */
#include "fixture.h"

static const char *const derived[] = {
	"index",
	"build_id",
	"taps",
	"simulated",
	"clock_hz",
	"tags",
	"epoch",
	"usable_tags",
	"occupancy_mean",
	"target_rate_mb_s",
	"observed_rtt_ns",
	"request_bytes_mean",
	"required_tags",
	"undersized",
	"negotiated_payload_bytes",
	"max_read_request_bytes",
	"payload_is_zero",
	"required_tags_at_mps",
	"undersized_at_mps",
	"clear",
};

TEST_F(bound, folder_holds_these_files_and_each_is_one_value)
{
	EXPECT_EQ((int)(COUNTERS + ARRAY_SIZE(derived)), device_read_all(&device));
	for (unsigned int i = 0; i < ARRAY_SIZE(derived); i++)
		if (!is_unknown(derived[i]))
			KNOWN(derived[i]);
}

TEST_F(bound, facts_match_the_character_device)
{
	EXPECT_EQ(self->info.index, KNOWN("index"));
	EXPECT_EQ(self->info.build_id, KNOWN("build_id"));
	EXPECT_EQ(self->info.taps, KNOWN("taps"));
	EXPECT_EQ(self->info.clock_hz, KNOWN("clock_hz"));
	EXPECT_EQ(self->info.tags, KNOWN("tags"));
	EXPECT_EQ(self->info.flags & PERF_EVIDENCE_FLAG_SIMULATED, KNOWN("simulated"));
}

TEST_F(bound, absent_counters_are_unknown_and_present_sums_are_not)
{
	struct perf_evidence_snapshot snapshot;

	ASSERT_EQ(0, snapshot_take(self->fd, &snapshot));
	for (unsigned int id = 0; id < COUNTERS; id++) {
		bool present = snapshot_has(&snapshot, id);

		if (!present || counters[id].kind == PERF_EVIDENCE_KIND_SUM)
			EXPECT_EQ(!present, is_unknown(counters[id].name));
	}
}

TEST_F(bound, flags_are_0_or_1)
{
	EXPECT_LE(KNOWN("steady"), 1U);
	EXPECT_LE(KNOWN("overflow"), 1U);
	EXPECT_EQ(is_unknown("negotiated_payload_bytes"), (bool)KNOWN("payload_is_zero"));
}

TEST_F(bound, clear_rebases_sysfs_alone)
{
	struct perf_evidence_snapshot before, after;
	__u64 cycles;

	ASSERT_EQ(0, snapshot_take(self->fd, &before));
	ASSERT_EQ(0, device_write(&device, "clear", "1\n"));
	cycles = KNOWN("cycles");
	ASSERT_EQ(0, snapshot_take(self->fd, &after));

	EXPECT_EQ(before.epoch, after.epoch);
	EXPECT_TRUE(snapshot_follows(&after, &before));
	EXPECT_GT(cycles, 0U);
	EXPECT_LT(cycles, after.value[PERF_EVIDENCE_CYCLES] - before.value[PERF_EVIDENCE_CYCLES]);
	EXPECT_EQ(0U, KNOWN("clear"));
}

TEST_F(bound, totals_restart_with_the_epoch)
{
	int fd = device_open(&device, O_RDWR);
	struct perf_evidence_snapshot before, after;
	__u64 cycles;

	ASSERT_EQ(0, device_write(&device, "clear", "1"));
	ASSERT_EQ(0, call(fd, PERF_EVIDENCE_IOC_CLEAR, NULL));
	ASSERT_EQ(0, snapshot_take(fd, &before));
	device_await_sysfs();
	cycles = KNOWN("cycles");
	ASSERT_EQ(0, snapshot_take(fd, &after));

	EXPECT_EQ(after.epoch, KNOWN("epoch"));
	EXPECT_GT(cycles, before.value[PERF_EVIDENCE_CYCLES]);
	EXPECT_LT(cycles, after.value[PERF_EVIDENCE_CYCLES]);
}

TEST_F(bound, target_reads_back)
{
	ASSERT_EQ(0, device_write(&device, "target_rate_mb_s", "16000\n"));
	EXPECT_EQ(16000U, KNOWN("target_rate_mb_s"));
	ASSERT_EQ(0, device_write(&device, "target_rate_mb_s", "0100"));
	EXPECT_EQ(100U, KNOWN("target_rate_mb_s"));
	ASSERT_EQ(0, device_write(&device, "target_rate_mb_s", "4294967295"));
	EXPECT_EQ(4294967295U, KNOWN("target_rate_mb_s"));
}

TEST_F(bound, no_target_is_not_enough_tags)
{
	ASSERT_EQ(0, device_write(&device, "target_rate_mb_s", "0"));
	EXPECT_TRUE(is_unknown("target_rate_mb_s"));
	EXPECT_TRUE(is_unknown("required_tags"));
	EXPECT_TRUE(is_unknown("undersized"));
	EXPECT_TRUE(is_unknown("required_tags_at_mps"));
	EXPECT_TRUE(is_unknown("undersized_at_mps"));
}

TEST_F(bound, few_samples_give_no_round_trip)
{
	__u64 samples = 0;
	bool unknown;

	ASSERT_EQ(0, device_write(&device, "target_rate_mb_s", "1"));
	ASSERT_EQ(0, device_write(&device, "clear", "1"));
	unknown = is_unknown("observed_rtt_ns") && is_unknown("required_tags") &&
		  is_unknown("undersized") && is_unknown("undersized_at_mps");
	device_read(&device, "rtt_unloaded_count", &samples);
	if (samples >= 1000)
		SKIP(return, "the device gathers samples too quickly");
	EXPECT_TRUE(unknown);
}

TEST_F(bound, readers_share_a_snapshot_for_10_ms)
{
	__u64 snapshots = device_statistic(&device, "snapshots");
	__u64 start = now_ns();

	for (int i = 0; i < 200; i++)
		KNOWN("cycles");
	snapshots = device_statistic(&device, "snapshots") - snapshots;
	EXPECT_LE(snapshots, (now_ns() - start) / (10 * MS) + 1);

	snapshots = KNOWN("cycles");
	device_await_sysfs();
	EXPECT_GT(KNOWN("cycles"), snapshots);
}
