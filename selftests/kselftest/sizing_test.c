// SPDX-License-Identifier: GPL-2.0-or-later
/* The sizing check is exact, rounds up, and uses what was negotiated. */
#include <linux/pci_regs.h>

#include "fixture.h"

#define PS_PER_S 1000000000000ULL
#define DEVCTL2_10_BIT_TAGS 0x1000

struct product {
	__u64 high, low;
};

/* A 32-bit compiler has no 128-bit type. */
static struct product multiply(__u64 a, __u64 b)
{
	struct product sum = {};

	for (int bit = 63; bit >= 0; bit--) {
		sum.high = sum.high << 1 | sum.low >> 63;
		sum.low <<= 1;
		if (b >> bit & 1)
			sum.high += __builtin_add_overflow(sum.low, a, &sum.low);
	}
	return sum;
}

static bool tags_suffice(const struct perf_evidence_sizing *sizing, __u32 bytes, __u64 tags)
{
	struct product needed = multiply(sizing->rate_bytes_per_s, sizing->round_trip_ps);
	struct product held = multiply(tags, bytes * PS_PER_S);

	return held.high != needed.high ? held.high > needed.high : held.low >= needed.low;
}

static bool tags_are_least(const struct perf_evidence_sizing *sizing, __u32 bytes, __u64 tags)
{
	return tags && tags_suffice(sizing, bytes, tags) && !tags_suffice(sizing, bytes, tags - 1);
}

static int size(int fd, __u64 rate, __u64 round_trip_ps, __u32 bytes,
		struct perf_evidence_sizing *sizing)
{
	*sizing = (struct perf_evidence_sizing){
		.rate_bytes_per_s = rate,
		.round_trip_ps = round_trip_ps,
		.request_bytes = bytes,
	};
	return call(fd, PERF_EVIDENCE_IOC_SIZING, sizing);
}

TEST_F(bound, rounds_up_once)
{
	static const struct {
		__u64 rate, round_trip_ps, bytes, tags;
	} cases[] = {
		{ 16000000000, 1000000, 256, 63 },  { 16000000000, 1000000, 128, 125 },
		{ 16000000000, 1500000, 256, 94 },  { 16000000000, 2000000, 256, 125 },
		{ 32000000000, 1000000, 256, 125 }, { 16000000000, 1000000, 512, 32 },
		{ 16000000001, 1000000, 128, 126 }, { 1, 1, 4096, 1 },
		{ ~0ULL, PS_PER_S, 1, ~0ULL },
	};
	struct perf_evidence_sizing sizing;

	for (unsigned int i = 0; i < ARRAY_SIZE(cases); i++) {
		ASSERT_EQ(0, size(self->fd, cases[i].rate, cases[i].round_trip_ps, cases[i].bytes,
				  &sizing));
		EXPECT_EQ(cases[i].tags, sizing.required_tags);
	}
}

TEST_F(bound, uses_negotiated_values)
{
	__u32 control, control2 = 0, tag_space = 32, mps;
	struct perf_evidence_sizing sizing;
	char text[TEXT_BYTES];

	ASSERT_EQ(0, size(self->fd, 16000000000, 1000000, 100, &sizing));
	if (!sizing.mps_bytes ||
	    file_read(text, sizeof(text), "/sys/bus/pci/devices/%s/physfn/class", device.address) >=
		    0)
		SKIP(return, "the function has no Device Control register of its own");
	ASSERT_EQ(0, device_capability(device.address, PCI_EXP_DEVCTL, &control));
	device_capability(device.address, PCI_EXP_DEVCTL2, &control2);
	if (control2 & DEVCTL2_10_BIT_TAGS)
		tag_space = 768;
	else if (control & PCI_EXP_DEVCTL_EXT_TAG)
		tag_space = 256;
	mps = 128 << (control >> 5 & 7);

	EXPECT_EQ(mps, sizing.mps_bytes);
	EXPECT_EQ(128U << (control >> 12 & 7), sizing.mrrs_bytes);
	EXPECT_EQ(tag_space < self->info.tags ? tag_space : self->info.tags, sizing.usable_tags);
	EXPECT_TRUE(tags_are_least(&sizing, mps, sizing.required_tags_at_mps));
	EXPECT_EQ(mps, KNOWN("negotiated_payload_bytes"));
	EXPECT_EQ(sizing.mrrs_bytes, KNOWN("max_read_request_bytes"));
	EXPECT_EQ(sizing.usable_tags, KNOWN("usable_tags"));
}

TEST_F(bound, one_tag_too_many_is_undersized)
{
	struct perf_evidence_sizing sizing;
	__u64 usable, mps;

	ASSERT_EQ(0, size(self->fd, 1, 1, 1, &sizing));
	usable = sizing.usable_tags;
	mps = sizing.mps_bytes;
	if (!mps)
		SKIP(return, "the negotiated values are unknown");
	for (unsigned int extra = 0; extra <= 1; extra++) {
		ASSERT_EQ(0, size(self->fd, usable * mps + extra, PS_PER_S, mps, &sizing));
		EXPECT_EQ(extra, sizing.undersized);
		EXPECT_EQ(extra, sizing.undersized_at_mps);
	}
}

TEST_F(bound, random_terms_give_the_least_that_suffices)
{
	unsigned int overflows = 0;
	__u64 seed = 8;

	for (int i = 0; i < 1000; i++) {
		__u64 rate = random_width(&seed, 64), round_trip = random_width(&seed, 64);
		__u32 bytes = random_width(&seed, 12), mps;
		struct perf_evidence_sizing sizing;
		int err = size(self->fd, rate, round_trip, bytes, &sizing);

		if (err) {
			ASSERT_EQ(-ERANGE, err);
			mps = KNOWN("negotiated_payload_bytes");
			ASSERT_FALSE(tags_suffice(&sizing, bytes < mps ? bytes : mps, ~0ULL));
			overflows++;
			continue;
		}
		mps = sizing.mps_bytes;
		ASSERT_TRUE(tags_are_least(&sizing, bytes, sizing.required_tags));
		ASSERT_TRUE(!mps || tags_are_least(&sizing, mps, sizing.required_tags_at_mps));
		ASSERT_EQ(sizing.required_tags > sizing.usable_tags, (bool)sizing.undersized);
	}
	EXPECT_GT(overflows, 0U);
}

TEST_F(bound, zero_or_impossible_terms_get_no_answer)
{
	struct perf_evidence_sizing sizing;

	EXPECT_EQ(-EINVAL, size(self->fd, 0, 1000000, 256, &sizing));
	EXPECT_EQ(-EINVAL, size(self->fd, 16000000000, 0, 256, &sizing));
	EXPECT_EQ(-EINVAL, size(self->fd, 16000000000, 1000000, 0, &sizing));
	EXPECT_EQ(-EINVAL, size(self->fd, 16000000000, 1000000, 4097, &sizing));
	EXPECT_EQ(-ERANGE, size(self->fd, ~0ULL, PS_PER_S + 1, 1, &sizing));
}
