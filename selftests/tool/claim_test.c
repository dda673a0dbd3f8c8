// SPDX-License-Identifier: GPL-2.0-or-later
/* Headroom claims as people write them, against a target of 16 GB/s. */
#include <kselftest_harness.h>
#include <math.h>

#include "gate/claim.h"

#define TARGET 16e9

TEST(figures_are_read)
{
	static const struct {
		const char *claim;
		double gb_s;
	} cases[] = {
		{ "20%", 19.2 },
		{ "50% above the target", 24 },
		{ "\u2265100%", 32 },
		{ "+12,5 percent", 18 },
		{ "25% of headroom", 20 },
		{ "150% of the target", 24 },
		{ "150\u00a0% of target", 24 },
		{ "25% of the target to spare", 20 },
		{ "1.5x", 24 },
		{ "2\u00d7 the target", 32 },
		{ "2 times the target", 32 },
		{ "headroom:2X", 32 },
		{ "up to 20 GB/s.", 20 },
		{ "200Gbps", 25 },
		{ "4 GB/s above the target", 20 },
		{ "+4 GB/s", 20 },
		{ "20 GB/s over 10 s", 20 },
		{ "20% today, 28 GB/s with 128 tags", 28 },
		{ "1.5x on Gen4 x16 at 256 B, in 2027", 24 },
	};
	struct error error;
	double rate;

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		EXPECT_EQ(0, claim_read(cases[i].claim, TARGET, &rate, &error))
		TH_LOG("%s: %s", cases[i].claim, error.text);
		EXPECT_TRUE(fabs(rate / 1e9 - cases[i].gb_s) < 0.001)
		TH_LOG("%s: %g", cases[i].claim, rate);
	}
}

TEST(doubtful_figures_are_refused)
{
	static const char *const claims[] = {
		"x2",
		"X 2",
		"\u00d72",
		"target*2",
		"twice",
		"Double the target",
		"half as much again",
		"2-fold",
		"tenfold",
		"two times the target",
		"fifty percent",
		"a third more",
		"an order of magnitude",
		"a factor of 2",
		"factor two",
		"1.5",
		"headroom of 2",
		"1.5 the target",
		"40 gb/s",
		"40 GB",
		"400G",
		"40 gigabytes per second",
		"40 GB/min",
		"forty GB/s",
		"10 Mpps",
		"2M IOPS",
		"3 dB",
		"28,000 MB/s",
		"28 000 MB/s",
		"20-30%",
		"20\u201330%",
		"2 x 16 GB/s",
		"plus50%",
		"upto40GB/s",
		"2xtarget",
		".5x",
		"-20%",
		"+1x",
		"0.5x",
		"4 GB/s of headroom",
		"90% of the link",
		"50\uff05",
		"20%, or even twice",
	};
	struct error error;
	double rate;

	for (size_t i = 0; i < ARRAY_SIZE(claims); i++) {
		error = (struct error){};
		EXPECT_EQ(-1, claim_read(claims[i], TARGET, &rate, &error))
		TH_LOG("%s: %g", claims[i], rate);
		EXPECT_TRUE(strstr(error.text, "write it as"));
	}
}

TEST(other_numbers_are_no_figures)
{
	static const char *const claims[] = {
		"",
		"degrades gracefully at all times",
		"room to grow on Gen4 x16",
		"gen5x8",
		"PCIe 4.0 x16",
		"16 GT/s x8",
		"an x16 slot",
		"holds at 256 B and 4 KiB",
		"enough until 2028",
		"measured on 2026-03-01",
		"with 64 tags and 2 queues",
		"queue depth of 512",
		"rev 2, see bug #12",
		"DDR5 and AXI4 at 250 MHz on x86",
		"with 1 GiB pages",
		"double-buffered",
		"the third run, over 3 hops",
		"for 10 s",
		"one engine",
		"1,000,000 transfers",
	};
	struct error error;
	double rate;

	for (size_t i = 0; i < ARRAY_SIZE(claims); i++) {
		EXPECT_EQ(0, claim_read(claims[i], TARGET, &rate, &error))
		TH_LOG("%s: %s", claims[i], error.text);
		EXPECT_TRUE(isnan(rate))
		TH_LOG("%s: %g", claims[i], rate);
	}
}

TEST_HARNESS_MAIN
