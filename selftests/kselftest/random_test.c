// SPDX-License-Identifier: GPL-2.0-or-later
/* Seeded bad ioctls, pointers, sizes and sysfs writes get the right error and change nothing. */
#include <poll.h>

#include "fixture.h"

#define ROUNDS 2000
#define TARGET 12345U

static const unsigned long requests[] = {
	PERF_EVIDENCE_IOC_INFO, PERF_EVIDENCE_IOC_SNAPSHOT, PERF_EVIDENCE_IOC_SIZING,
	PERF_EVIDENCE_IOC_PATH, PERF_EVIDENCE_IOC_STREAM,
};

static __u64 seed = 4;

static __u64 below(__u64 limit)
{
	return random_next(&seed) % limit;
}

/* A file that may clear, with one record of a slow stream waiting, and a target set. */
FIXTURE(watched)
{
	FIXTURE_DATA(bound) bound;
	int fd;
	__u64 cycles, snapshots;
	struct perf_evidence_snapshot before;
};

FIXTURE_SETUP(watched)
{
	bound_setup(_metadata, &self->bound, NULL);
	self->fd = device_open(&device, O_RDWR | O_NONBLOCK);
	ASSERT_EQ(0, device_write(&device, "target_rate_mb_s", "12345"));
	ASSERT_EQ(0, stream_start(self->fd, PERF_EVIDENCE_MAX_PERIOD_NS));
	ASSERT_EQ(POLLIN, stream_poll(self->fd, PATIENCE_MS));
	ASSERT_EQ(0, snapshot_take(self->fd, &self->before));
	device_await_sysfs();
	self->cycles = KNOWN("cycles");
	self->snapshots = device_statistic(&device, "snapshots");
}

FIXTURE_TEARDOWN(watched)
{
	bound_teardown(_metadata, &self->bound, NULL);
}

static void expect_no_change(struct __test_metadata *_metadata, FIXTURE_DATA(watched) * self)
{
	struct perf_evidence_snapshot after, record;

	/* Nothing took a snapshot, so nobody's peaks or baseline moved. */
	EXPECT_EQ(self->snapshots, device_statistic(&device, "snapshots"));
	ASSERT_EQ(0, snapshot_take(self->fd, &after));
	EXPECT_EQ(self->before.epoch, after.epoch);
	EXPECT_TRUE(snapshot_follows(&after, &self->before));
	EXPECT_EQ(TARGET, KNOWN("target_rate_mb_s"));
	EXPECT_GE(KNOWN("cycles"), self->cycles);
	ASSERT_EQ(RECORD_BYTES, stream_read(self->fd, &record, sizeof(record)));
	EXPECT_LT(record.time_ns, self->before.time_ns);
	EXPECT_EQ(-EAGAIN, stream_read(self->fd, &record, sizeof(record)));
}

static bool request_is_known(unsigned long request)
{
	for (unsigned int i = 0; i < ARRAY_SIZE(requests); i++)
		if (request == requests[i])
			return true;
	return request == PERF_EVIDENCE_IOC_CLEAR;
}

/* A known request with one field wrong. The type stays, since others are the kernel's own. */
static unsigned long request_mangled(void)
{
	unsigned long request = requests[below(ARRAY_SIZE(requests))];
	unsigned int direction = _IOC_DIR(request), number = _IOC_NR(request);
	unsigned int size = _IOC_SIZE(request);

	switch (below(4)) {
	case 0:
		direction = below(_IOC_DIRMASK + 1);
		break;
	case 1:
		number = random_width(&seed, _IOC_NRBITS);
		break;
	case 2:
		size = below(_IOC_SIZEMASK + 1);
		break;
	default:
		size += below(17) - 8;
	}
	return _IOC(direction, (unsigned int)PERF_EVIDENCE_IOC_TYPE, number, size);
}

TEST_F(watched, unknown_requests)
{
	static char buffer[_IOC_SIZEMASK + 1];

	for (int i = 0; i < ROUNDS; i++) {
		unsigned long request = request_mangled();

		if (!request_is_known(request))
			ASSERT_EQ(-ENOTTY, call(self->fd, request, buffer));
	}
	EXPECT_TRUE(is_zeroed(buffer, sizeof(buffer)));
	expect_no_change(_metadata, self);
}

/* Somewhere that @size bytes do not fit. @edge is where mapped memory ends. */
static void *pointer_bad(char *edge, size_t size)
{
	switch (below(3)) {
	case 0:
		return (void *)(uintptr_t)below(4096);
	case 1:
		return (void *)(UINTPTR_MAX - (uintptr_t)below(4096));
	default:
		return edge - below(size);
	}
}

TEST_F(watched, bad_pointers)
{
	size_t page = getpagesize();
	char *area = mmap(NULL, 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	ASSERT_EQ(0, mprotect(area, page, PROT_READ | PROT_WRITE));
	for (int i = 0; i < ROUNDS; i++) {
		unsigned long request = requests[below(ARRAY_SIZE(requests))];

		ASSERT_EQ(-EFAULT,
			  call(self->fd, request, pointer_bad(area + page, _IOC_SIZE(request))));
		ASSERT_EQ(-EFAULT, stream_read(self->fd, pointer_bad(area + page, RECORD_BYTES),
					       RECORD_BYTES));
		ASSERT_EQ(-EINVAL, stream_read(self->fd, area, below(RECORD_BYTES)));
	}
	ASSERT_EQ(0, mprotect(area, page, PROT_READ));
	EXPECT_EQ(-EFAULT, call(self->fd, PERF_EVIDENCE_IOC_SNAPSHOT, area));
	expect_no_change(_metadata, self);
}

TEST_F(watched, reserved_bits_and_bad_values)
{
	for (int i = 0; i < ROUNDS; i++) {
		struct perf_evidence_sizing sizing = { 16000000000, 1000000, .request_bytes = 256 };
		struct perf_evidence_stream stream = { .period_ns = below(2) * MS };
		struct perf_evidence_sizing sent;

		if (below(2)) {
			sizing.reserved[below(ARRAY_SIZE(sizing.reserved))] = 1U << below(32);
			stream.reserved[below(ARRAY_SIZE(stream.reserved))] = 1U << below(32);
		} else {
			sizing.request_bytes = 4096 + random_width(&seed, 31);
			stream.period_ns = random_width(&seed, 63);
			if (stream.period_ns >= PERF_EVIDENCE_MIN_PERIOD_NS)
				stream.period_ns += PERF_EVIDENCE_MAX_PERIOD_NS;
		}
		sent = sizing;
		ASSERT_EQ(-EINVAL, call(self->fd, PERF_EVIDENCE_IOC_SIZING, &sizing));
		ASSERT_EQ(0, memcmp(&sent, &sizing, sizeof(sent)));
		ASSERT_EQ(-EINVAL, call(self->fd, PERF_EVIDENCE_IOC_STREAM, &stream));
	}
	expect_no_change(_metadata, self);
}

TEST_F(watched, bad_sysfs_writes)
{
	static const char *const typed[] = { "\n",  "-1",   "16 GB/s", "16000MB/s", "1.5",
					     "1e3", "0x10", " 1",      "1\n\n",	    "1,000" };
	char text[TEXT_BYTES];

	for (unsigned int i = 0; i < ARRAY_SIZE(typed); i++) {
		EXPECT_EQ(-EINVAL, device_write(&device, "target_rate_mb_s", typed[i]));
		EXPECT_EQ(-EINVAL, device_write(&device, "clear", typed[i]));
	}
	for (int i = 0; i < 50; i++) {
		/* Digits, with one byte among them that is not. */
		size_t size = snprintf(text, sizeof(text), "1%llu", random_width(&seed, 20));
		char intruder = i ? below(256) : 0;

		if (isdigit((unsigned char)intruder) || intruder == '\n' || intruder == '+')
			continue;
		text[i ? below(size) : 1] = intruder;
		ASSERT_EQ(-EINVAL, device_write_bytes(&device, "target_rate_mb_s", text, size));
		ASSERT_EQ(-EINVAL, device_write_bytes(&device, "clear", text, size));

		snprintf(text, sizeof(text), "%llu", 0xffffffffULL + random_width(&seed, 63));
		ASSERT_EQ(-ERANGE, device_write(&device, "target_rate_mb_s", text));
		ASSERT_EQ(-EINVAL, device_write(&device, "clear", text));
		ASSERT_EQ(-EACCES, device_write(&device, counters[below(COUNTERS)].name, "0"));
	}
	expect_no_change(_metadata, self);
}
