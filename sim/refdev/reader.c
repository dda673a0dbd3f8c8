// SPDX-License-Identifier: GPL-2.0-or-later
#include "reader.h"

#define COOKIE 0x600dc00c
#define LATCH_POLLS 100

static uint32_t read32(const struct reader *reader, uint32_t offset)
{
	return refdev_read(reader->device, reader->device->settings.bar_offset + offset, 4);
}

static uint64_t read_halves(const struct reader *reader, uint32_t offset)
{
	uint64_t low = read32(reader, offset);

	return (uint64_t)read32(reader, offset + 4) << 32 | low;
}

static void write32(const struct reader *reader, uint32_t offset, uint32_t value)
{
	refdev_write(reader->device, reader->device->settings.bar_offset + offset, 4, value);
}

static int check_magic(const struct reader *reader, struct error *error)
{
	uint32_t magic = read32(reader, PERF_EVIDENCE_REG_MAGIC);

	if (magic == UINT32_MAX)
		return error_set(error, "the device is dead: its registers read all ones");
	if (magic != PERF_EVIDENCE_MAGIC)
		return error_set(error, "no counter block: the magic number is %#x", magic);
	return 0;
}

int reader_open(struct reader *reader, struct refdev *device, struct error *error)
{
	struct perf_evidence_info *info = &reader->info;

	*reader = (struct reader){ .device = device };
	if (check_magic(reader, error))
		return -1;
	info->version = read32(reader, PERF_EVIDENCE_REG_VERSION);
	if (info->version >> 16 != PERF_EVIDENCE_VERSION_MAJOR)
		return error_set(error, "the block's register map has the unknown version %u",
				 info->version >> 16);
	info->build_id = read_halves(reader, PERF_EVIDENCE_REG_BUILD_ID_LO);
	info->clock_hz = read32(reader, PERF_EVIDENCE_REG_CLOCK_HZ);
	info->tags = read32(reader, PERF_EVIDENCE_REG_TAGS);
	info->taps = read32(reader, PERF_EVIDENCE_REG_TAPS);
	info->flags = read32(reader, PERF_EVIDENCE_REG_FLAGS);
	info->address_bits = read32(reader, PERF_EVIDENCE_REG_ADDRESS_BITS);
	info->steady_cycles = read32(reader, PERF_EVIDENCE_REG_STEADY_CYCLES);
	info->steady_tags = read32(reader, PERF_EVIDENCE_REG_STEADY_TAGS);
	write32(reader, PERF_EVIDENCE_REG_COOKIE, COOKIE);
	return 0;
}

static int latch(const struct reader *reader, struct perf_evidence_snapshot *snapshot,
		 struct error *error)
{
	uint32_t before = read32(reader, PERF_EVIDENCE_REG_SEQUENCE);

	snapshot->time_ns = reader->device->cycles * NS_PER_CYCLE;
	write32(reader, PERF_EVIDENCE_REG_COMMAND,
		PERF_EVIDENCE_COMMAND_SNAPSHOT | PERF_EVIDENCE_COMMAND_RESTART_PEAKS);
	for (unsigned int i = 0; i < LATCH_POLLS; i++) {
		snapshot->sequence = read32(reader, PERF_EVIDENCE_REG_SEQUENCE);
		if (snapshot->sequence != before)
			return 0;
	}
	return error_set(error, "the block is stuck: a snapshot never completed");
}

int reader_snapshot(struct reader *reader, struct perf_evidence_snapshot *snapshot,
		    struct error *error)
{
	*snapshot = (struct perf_evidence_snapshot){ 0 };
	if (latch(reader, snapshot, error))
		return -1;
	for (unsigned int id = 0; id < PERF_EVIDENCE_NR_COUNTERS; id++)
		snapshot->value[id] = read_halves(reader, PERF_EVIDENCE_REG_COUNTER(id));
	if (read32(reader, PERF_EVIDENCE_REG_COOKIE) != COOKIE) {
		reader->epoch++;
		write32(reader, PERF_EVIDENCE_REG_COOKIE, COOKIE);
	}
	snapshot->epoch = reader->epoch;
	return check_magic(reader, error);
}
