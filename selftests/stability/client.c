// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * A program as someone wrote it for release 0.1.0, built against that release's header in
 * frozen/. It makes every call on the idle reference device. Never adapt it.
 */
#include <err.h>
#include <fcntl.h>
#include <stdbool.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "frozen/perf_evidence.h"

#define EXPECT(condition) expect(condition, #condition)

static void expect(bool holds, const char *what)
{
	if (!holds)
		err(1, "not true: %s", what);
}

static void try_facts(int fd)
{
	struct perf_evidence_sizing sizing = { .rate_bytes_per_s = 32000000000,
					       .round_trip_ps = 1000000,
					       .request_bytes = 256 };
	struct perf_evidence_info info;
	struct perf_evidence_path path;

	EXPECT(!ioctl(fd, PERF_EVIDENCE_IOC_INFO, &info));
	EXPECT(info.version >> 16 == PERF_EVIDENCE_VERSION_MAJOR);
	EXPECT(info.clock_hz == 250000000 && info.tags == 64 && info.address_bits == 64);
	EXPECT(info.flags & PERF_EVIDENCE_FLAG_SIMULATED && info.taps & PERF_EVIDENCE_TAP_BASIC);
	EXPECT(!ioctl(fd, PERF_EVIDENCE_IOC_SIZING, &sizing));
	EXPECT(sizing.required_tags == 125 && sizing.usable_tags == 64 && sizing.undersized);
	EXPECT(sizing.mps_bytes == 256 && sizing.mrrs_bytes == 512);
	EXPECT(!ioctl(fd, PERF_EVIDENCE_IOC_PATH, &path));
	EXPECT(path.count && path.hop[0].vendor == 0x1af4 && path.hop[0].device == 0x10f0);
	EXPECT(path.hop[0].flags & PERF_EVIDENCE_HOP_EXPRESS && (__u8)path.hop[0].cap[0] == 0x10);
}

static void try_snapshots(int fd)
{
	struct perf_evidence_stream stream = { .period_ns = 100000000 };
	struct perf_evidence_snapshot before, after;

	EXPECT(!ioctl(fd, PERF_EVIDENCE_IOC_SNAPSHOT, &before));
	EXPECT(before.present[0] >> PERF_EVIDENCE_BYTES_RETIRED & 1);
	EXPECT(before.value[PERF_EVIDENCE_REQUESTS_RETIRED] > 0);
	EXPECT(before.value[PERF_EVIDENCE_BYTES_RETIRED] ==
	       256 * before.value[PERF_EVIDENCE_REQUESTS_RETIRED]);
	EXPECT(!ioctl(fd, PERF_EVIDENCE_IOC_CLEAR));
	EXPECT(!ioctl(fd, PERF_EVIDENCE_IOC_STREAM, &stream));
	EXPECT(read(fd, &after, sizeof(after)) == sizeof(after));
	EXPECT(after.epoch > before.epoch && after.time_ns > before.time_ns);
	EXPECT(after.value[PERF_EVIDENCE_BYTES_RETIRED] == 0);
}

int main(void)
{
	int fd = open("/dev/perf_evidence0", O_RDWR);

	EXPECT(fd >= 0);
	try_facts(fd);
	try_snapshots(fd);
	return close(fd);
}
