// SPDX-License-Identifier: GPL-2.0-or-later
/* Seeded properties of the gate's arithmetic. */
#include <kselftest_harness.h>
#include <math.h>

#include "base/quantity.h"
#include "measure/series.h"
#include "pcie/sizing.h"

#define CASES 20000

static uint64_t random_up_to(unsigned short *seed, uint64_t most)
{
	return 1 + (uint64_t)(erand48(seed) * (double)most);
}

TEST(required_tags_are_the_fewest_that_carry_the_rate)
{
	unsigned short seed[3] = { 1 };

	for (int i = 0; i < CASES; i++) {
		/* Round terms often give a whole answer, where rounding twice would show. */
		uint64_t rate = i % 2 ? random_up_to(seed, 1ULL << 38) :
					random_up_to(seed, 640) * 100000000;
		uint64_t ps = random_up_to(seed, 200) * (i % 2 ? 99991 : 100000);
		uint64_t bytes = i % 2 ? random_up_to(seed, 4096) : 16U << random_up_to(seed, 8);
		uint64_t tags = sizing_required((struct sizing){ rate, ps, (double)bytes });
		__uint128_t needed = (__uint128_t)rate * ps, each = bytes * 1000000000000ULL;

		ASSERT_TRUE(tags * each >= needed);
		ASSERT_TRUE((tags - 1) * each < needed);
	}
}

TEST(an_unknown_term_gives_no_answer)
{
	const struct sizing cases[] = {
		{ 0, 1000, 256 }, { 1000, 0, 256 }, { 1000, 1000, 0 }, { 1000, 1000, NAN }
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		EXPECT_EQ(0U, sizing_required(cases[i]));
		EXPECT_TRUE(isnan(sizing_margin(cases[i], 64)));
	}
}

TEST(decimal_quantities_are_exact)
{
	unsigned short seed[3] = { 2 };
	struct error error;
	uint64_t value;
	char text[40];

	for (int i = 0; i < CASES; i++) {
		unsigned int n = random_up_to(seed, 99999);
		char mark = i % 2 ? '.' : ',';

		TEXT_SET(text, "%u%c%02u us", n / 100, mark, n % 100);
		ASSERT_EQ(0, quantity_parse_time(text, &value, &error));
		ASSERT_EQ(n * 10000ULL, value);
		TEXT_SET(text, "%u%c%02uGb/s", n / 100, mark, n % 100);
		ASSERT_EQ(0, quantity_parse_rate(text, &value, &error));
		ASSERT_EQ(n * 1250000ULL, value);
	}
}

TEST(printed_rates_read_back)
{
	unsigned short seed[3] = { 3 };
	struct error error;
	uint64_t value;

	for (int i = 0; i < CASES; i++) {
		double rate = pow(10, 3 + 9 * erand48(seed));

		ASSERT_EQ(0, quantity_parse_rate(format_rate(rate).text, &value, &error));
		ASSERT_TRUE(fabs((double)value / rate - 1) < 0.006);
	}
}

TEST(merging_windows_hides_no_dip_and_loses_no_byte)
{
	static struct series series;
	const int intervals = 10 * SERIES_MAX_WINDOWS;
	struct window whole;

	for (int i = 0; i < intervals; i++) {
		struct span span = { .intervals = 1, .start_s = i };

		SPAN(&span, CYCLES) = i == 4321 ? 8000 : 4000;
		SPAN(&span, REQUESTS_ISSUED) = 1000;
		SPAN(&span, REQUESTS_RETIRED) = 1000;
		SPAN(&span, BYTES_RETIRED) = 256000;
		series_add(&series, &span);
	}
	ASSERT_GT(series.halvings, 0U);
	whole = series_merge(&series, 0, series.count);
	EXPECT_TRUE(whole.lowest == 32 && whole.highest == 64 && whole.lowest_at_s == 4321);
	EXPECT_TRUE(SPAN(&whole.span, BYTES_RETIRED) == 256000.0 * intervals);
}

TEST_HARNESS_MAIN
