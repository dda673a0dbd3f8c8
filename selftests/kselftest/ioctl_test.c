// SPDX-License-Identifier: GPL-2.0-or-later
/* INFO, SNAPSHOT, PATH and CLEAR. SIZING and STREAM have programs of their own. */
#include <libgen.h>
#include <limits.h>
#include <linux/pci_regs.h>

#include "fixture.h"

TEST_F(bound, info_describes_the_block)
{
	struct perf_evidence_info info;

	memset(&info, 0xff, sizeof(info));
	ASSERT_EQ(0, call(self->fd, PERF_EVIDENCE_IOC_INFO, &info));
	EXPECT_EQ((__u32)PERF_EVIDENCE_VERSION_MAJOR, info.version >> 16);
	EXPECT_EQ(device.index, info.index);
	EXPECT_GT(info.clock_hz, 0U);
	EXPECT_GT(info.tags, 0U);
	EXPECT_GT(info.steady_cycles, 0U);
	EXPECT_TRUE(info.taps & PERF_EVIDENCE_TAP_BASIC);
	EXPECT_TRUE(info.address_bits == 32 || info.address_bits == 64);
	EXPECT_TRUE(is_zeroed(info.reserved, sizeof(info.reserved)));
}

TEST_F(bound, snapshot_has_only_connected_counters)
{
	struct perf_evidence_snapshot snapshot;

	memset(&snapshot, 0xff, sizeof(snapshot));
	ASSERT_EQ(0, snapshot_take(self->fd, &snapshot));
	for (unsigned int id = 0; id < PERF_EVIDENCE_MAX_COUNTERS; id++) {
		bool connected = id < COUNTERS && (self->info.taps & counters[id].tap);

		EXPECT_EQ(connected, snapshot_has(&snapshot, id));
		EXPECT_TRUE(connected || !snapshot.value[id]);
	}
	EXPECT_EQ(0U, snapshot.dropped);
	EXPECT_TRUE(is_zeroed(snapshot.reserved, sizeof(snapshot.reserved)));
}

TEST_F(bound, snapshots_are_fresh_coherent_and_stamped)
{
	struct perf_evidence_snapshot earlier, later;

	ASSERT_EQ(0, snapshot_take(self->fd, &earlier));
	for (int i = 0; i < 10; i++, earlier = later) {
		__u64 start = now_ns();

		ASSERT_EQ(0, snapshot_take(self->fd, &later));
		EXPECT_GE(later.time_ns, start);
		EXPECT_LE(later.time_ns, now_ns());
		EXPECT_EQ(earlier.epoch, later.epoch);
		EXPECT_GT((__s32)(later.sequence - earlier.sequence), 0);
		EXPECT_TRUE(snapshot_follows(&later, &earlier));
		EXPECT_GT(later.value[PERF_EVIDENCE_CYCLES], earlier.value[PERF_EVIDENCE_CYCLES]);
		EXPECT_EQ(later.value[PERF_EVIDENCE_CYCLES],
			  later.value[PERF_EVIDENCE_OCCUPANCY_SAMPLES]);
		EXPECT_GE(later.value[PERF_EVIDENCE_OCCUPANCY_MAX],
			  later.value[PERF_EVIDENCE_OCCUPANCY]);
	}
}

/* Replaces @address with that of the next hop, going by sysfs; or with "" at the root. */
static void address_go_up(char *address)
{
	char link[PATH_MAX], path[PATH_MAX];
	const char *next = "";

	snprintf(link, sizeof(link), "/sys/bus/pci/devices/%s/physfn", address);
	if (access(link, F_OK))
		snprintf(link, sizeof(link), "/sys/bus/pci/devices/%s/..", address);
	if (realpath(link, path))
		next = basename(path);
	snprintf(address, TEXT_BYTES, "%.31s", strncmp(next, "pci", 3) ? next : "");
}

TEST_F(bound, path_is_config_space_up_to_the_root)
{
	/* Those that hold no status bits, which could change between two looks. */
	static const unsigned int offsets[] = { 0, PCI_EXP_DEVCAP, PCI_EXP_LNKCAP };
	char expected[TEXT_BYTES], address[TEXT_BYTES];
	struct perf_evidence_path path;

	memset(&path, 0xff, sizeof(path));
	ASSERT_EQ(0, call(self->fd, PERF_EVIDENCE_IOC_PATH, &path));
	ASSERT_LE(path.count, (__u32)PERF_EVIDENCE_MAX_HOPS);
	snprintf(expected, sizeof(expected), "%s", device.address);
	for (unsigned int i = 0; i < path.count; i++, address_go_up(expected)) {
		const struct perf_evidence_hop *hop = &path.hop[i];
		__u32 dword;

		snprintf(address, sizeof(address), "%04x:%02x:%02x.%u", hop->domain, hop->bus,
			 hop->devfn >> 3, hop->devfn & 7);
		ASSERT_STREQ(expected, address);
		EXPECT_TRUE(is_zeroed(hop->reserved, sizeof(hop->reserved)));
		if (device_capability(address, PCI_EXP_DEVCTL, &dword)) {
			EXPECT_FALSE(hop->flags & PERF_EVIDENCE_HOP_EXPRESS);
			continue;
		}
		EXPECT_TRUE(hop->flags & PERF_EVIDENCE_HOP_EXPRESS);
		EXPECT_EQ((__u16)dword, (__u16)hop->cap[PCI_EXP_DEVCTL / 4]);
		for (unsigned int n = 0; n < ARRAY_SIZE(offsets); n++) {
			ASSERT_EQ(0, device_capability(address, offsets[n], &dword));
			EXPECT_EQ(dword, hop->cap[offsets[n] / 4]);
		}
	}
	EXPECT_STREQ("", expected);
	EXPECT_TRUE(is_zeroed(path.reserved, sizeof(path.reserved)));
	for (unsigned int i = path.count; i < PERF_EVIDENCE_MAX_HOPS; i++)
		EXPECT_TRUE(is_zeroed(&path.hop[i], sizeof(path.hop[i])));
}

TEST_F(bound, clear_needs_write_access)
{
	struct perf_evidence_snapshot before, after;

	ASSERT_EQ(0, snapshot_take(self->fd, &before));
	EXPECT_EQ(-EPERM, call(self->fd, PERF_EVIDENCE_IOC_CLEAR, NULL));
	ASSERT_EQ(0, snapshot_take(self->fd, &after));
	EXPECT_EQ(before.epoch, after.epoch);
	EXPECT_TRUE(snapshot_follows(&after, &before));
}

TEST_F(bound, clear_starts_an_epoch_for_everyone)
{
	struct perf_evidence_snapshot before, after;
	int writer = device_open(&device, O_RDWR);
	__u64 patience = now_ns() + PATIENCE_MS * MS;

	/* The count before must be one that the count after cannot have reached yet. */
	do {
		usleep(100000);
		ASSERT_EQ(0, snapshot_take(self->fd, &before));
		ASSERT_EQ(0, call(writer, PERF_EVIDENCE_IOC_CLEAR, NULL));
		ASSERT_EQ(0, snapshot_take(self->fd, &after));
		ASSERT_GT(after.epoch, before.epoch);
		ASSERT_LT(now_ns(), patience);
	} while (after.value[PERF_EVIDENCE_CYCLES] >= before.value[PERF_EVIDENCE_CYCLES]);
}

TEST_F(bound, only_ioctl_and_read_are_offered)
{
	int fd = device_open(&device, O_RDWR);

	EXPECT_EQ(-1, write(fd, "1", 1));
	EXPECT_EQ(EINVAL, errno);
	EXPECT_EQ(-1, lseek(fd, 0, SEEK_SET));
	EXPECT_EQ(ESPIPE, errno);
	EXPECT_EQ(MAP_FAILED, mmap(NULL, 4096, PROT_READ, MAP_SHARED, fd, 0));
}
