/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * main() and the fixture "bound" for a program of tests: a device, open for reading, whose
 * target rate is put back afterwards. The device may be idle or busy.
 */
#ifndef SELFTEST_FIXTURE_H
#define SELFTEST_FIXTURE_H

#include <fcntl.h>
#include <kselftest_harness.h>

#include "device.h"

/* An emulated machine on a busy host is very slow. */
#undef TEST_TIMEOUT_DEFAULT
#define TEST_TIMEOUT_DEFAULT 900

static struct device device;

FIXTURE(bound)
{
	int fd;
	__u64 target;
	struct perf_evidence_info info;
};

FIXTURE_SETUP(bound)
{
	self->fd = device_open(&device, O_RDONLY);
	ASSERT_GE(self->fd, 0);
	ASSERT_EQ(0, call(self->fd, PERF_EVIDENCE_IOC_INFO, &self->info));
	device_read(&device, "target_rate_mb_s", &self->target);
}

FIXTURE_TEARDOWN(bound)
{
	char text[TEXT_BYTES];

	snprintf(text, sizeof(text), "%llu", self->target);
	device_write(&device, "target_rate_mb_s", text);
}

/* A sysfs file that must hold a number. */
#define KNOWN(name)                                                    \
	({                                                             \
		const char *known_name = (name);                       \
		__u64 known = 0;                                       \
		ASSERT_EQ(0, device_read(&device, known_name, &known)) \
		TH_LOG("reading %s", known_name);                      \
		known;                                                 \
	})

static inline bool is_unknown(const char *name)
{
	__u64 value;

	return device_read(&device, name, &value) == -ENODATA;
}

static inline bool is_zeroed(const void *data, size_t size)
{
	const char *bytes = data;

	return !bytes[0] && !memcmp(bytes, bytes + 1, size - 1);
}

int main(int argc, char **argv)
{
	if (!device_find(&device))
		ksft_exit_skip("no device: load perf_evidence and bind it to one\n");
	if (geteuid())
		ksft_exit_skip("these tests need root\n");
	return test_harness_run(argc, argv);
}

#endif /* SELFTEST_FIXTURE_H */
