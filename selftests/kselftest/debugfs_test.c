// SPDX-License-Identifier: GPL-2.0-or-later
/* The decoded registers and the driver's statistics. */
#include "fixture.h"

static char registers[16384];

static int registers_read(void)
{
	return file_read(registers, sizeof(registers),
			 "/sys/kernel/debug/perf_evidence/%s/registers", device.address);
}

/* What follows the name on the line of a register, or "" if it has no such line. */
static const char *register_text(unsigned int offset, const char *name)
{
	char start[TEXT_BYTES];
	const char *line;

	snprintf(start, sizeof(start), "0x%03x %s ", offset, name);
	line = strstr(registers, start);
	if (!line)
		return "";
	line += strlen(start);
	return line + strspn(line, " ");
}

static __u64 register_value(unsigned int offset, const char *name)
{
	return strtoull(register_text(offset, name), NULL, 0);
}

TEST_F(bound, registers_show_the_identity)
{
	const struct perf_evidence_info *info = &self->info;

	ASSERT_GT(registers_read(), 0);
	EXPECT_EQ((__u64)PERF_EVIDENCE_MAGIC, register_value(PERF_EVIDENCE_REG_MAGIC, "magic"));
	EXPECT_EQ(info->build_id, register_value(PERF_EVIDENCE_REG_BUILD_ID_LO, "build_id"));
	EXPECT_EQ(info->clock_hz, register_value(PERF_EVIDENCE_REG_CLOCK_HZ, "clock_hz"));
	EXPECT_EQ(info->tags, register_value(PERF_EVIDENCE_REG_TAGS, "tags"));
	EXPECT_EQ(info->taps, register_value(PERF_EVIDENCE_REG_TAPS, "taps"));
	EXPECT_NE(NULL, strstr(register_text(PERF_EVIDENCE_REG_TAPS, "taps"), " basic"));
}

TEST_F(bound, registers_show_every_counter_or_its_absence)
{
	struct perf_evidence_snapshot before, after;

	ASSERT_EQ(0, snapshot_take(self->fd, &before));
	ASSERT_GT(registers_read(), 0);
	ASSERT_EQ(0, snapshot_take(self->fd, &after));
	for (unsigned int id = 0; id < COUNTERS; id++) {
		const char *text = register_text(PERF_EVIDENCE_REG_COUNTER(id), counters[id].name);

		if (!snapshot_has(&after, id)) {
			EXPECT_EQ(0, strncmp(text, "absent\n", 7));
			continue;
		}
		EXPECT_TRUE(isdigit(*text));
		if (counters[id].kind != PERF_EVIDENCE_KIND_SUM)
			continue;
		EXPECT_GE(strtoull(text, NULL, 10), before.value[id]);
		EXPECT_LE(strtoull(text, NULL, 10), after.value[id]);
	}
}

TEST_F(bound, a_snapshot_has_interrupts_off_only_to_latch)
{
	__u64 snapshots = device_statistic(&device, "snapshots");
	__u64 accesses = device_statistic(&device, "accesses");
	__u64 irqs_off = device_statistic(&device, "accesses_irqs_off");
	struct perf_evidence_snapshot snapshot;
	__u64 present;

	ASSERT_EQ(0, snapshot_take(self->fd, &snapshot));
	present = __builtin_popcountll(snapshot.present[0]) +
		  __builtin_popcountll(snapshot.present[1]);
	accesses = device_statistic(&device, "accesses") - accesses;
	irqs_off = device_statistic(&device, "accesses_irqs_off") - irqs_off;

	EXPECT_EQ(snapshots + 1, device_statistic(&device, "snapshots"));
	EXPECT_GE(accesses - irqs_off, present);
	EXPECT_LE(accesses - irqs_off, 2 * present + 3);
	/* A read, the command and a poll, or a few more behind a bridge that reorders. */
	EXPECT_GE(irqs_off, 3U);
	EXPECT_LE(irqs_off, 6U);
}

TEST_F(bound, statistics_count_epochs)
{
	__u64 epochs = device_statistic(&device, "epochs");

	ASSERT_EQ(0, call(device_open(&device, O_RDWR), PERF_EVIDENCE_IOC_CLEAR, NULL));
	EXPECT_EQ(epochs + 1, device_statistic(&device, "epochs"));
}
