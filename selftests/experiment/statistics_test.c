// SPDX-License-Identifier: GPL-2.0-or-later
/* Effects and their intervals, against the values that R gives for the same data. */
#include <math.h>

#include "compare/effect.h"
#include "kselftest_harness.h"

#define REFERENCE "selftests/experiment/reference.txt"
#define MAX_COUNT 32

static double next(char **text)
{
	return strtod(*text, text);
}

static struct effect between(char **text)
{
	size_t a_count = (size_t)next(text), b_count = (size_t)next(text);
	double values[2 * MAX_COUNT] = {};

	for (size_t i = 0; i < a_count + b_count; i++)
		values[i] = next(text);
	return effect_between(values, a_count, values + a_count, b_count);
}

static struct effect within(char **text)
{
	struct contrast blocks[MAX_COUNT] = {};
	size_t count = (size_t)next(text);

	for (size_t i = 0; i < count; i++) {
		blocks[i].a = next(text);
		blocks[i].b = next(text);
		blocks[i].a_runs = (unsigned int)next(text);
		blocks[i].b_runs = (unsigned int)next(text);
	}
	return effect_within(blocks, count);
}

static bool agrees(double found, double expected)
{
	return fabs(found - expected) * 1e9 <= fmax(1, fabs(expected));
}

TEST(agrees_with_r)
{
	FILE *in = fopen(REFERENCE, "r");
	char line[4096];
	int cases = 0;

	ASSERT_NE(NULL, in);
	while (fgets(line, sizeof(line), in)) {
		char *text = strchr(line, ' ');
		struct effect effect;
		bool same;

		if (*line == '#')
			continue;
		effect = *line == 'b' ? between(&text) : within(&text);
		same = agrees(effect.change, next(&text)) &&
		       agrees(effect.interval.low, next(&text)) &&
		       agrees(effect.interval.high, next(&text));
		EXPECT_TRUE(same)
		TH_LOG("got %g, %g to %g for %s", effect.change, effect.interval.low,
		       effect.interval.high, line);
		cases++;
	}
	fclose(in);
	EXPECT_EQ(24, cases);
}

TEST(one_value_gives_no_interval)
{
	const double a[] = { 55.4, 55.6 }, b[] = { 50.9 };
	const struct contrast block = { 55.4, 50.9, 3, 3 };
	const struct effect effects[] = { effect_between(a, 1, b, 1), effect_between(a, 2, b, 1),
					  effect_within(&block, 1) };

	for (size_t i = 0; i < ARRAY_SIZE(effects); i++) {
		EXPECT_TRUE(effects[i].change < -0.08 && effects[i].change > -0.083);
		EXPECT_TRUE(isnan(effects[i].interval.low) && isnan(effects[i].interval.high));
		EXPECT_EQ(0, effect_direction(&effects[i]));
	}
}

TEST(no_value_gives_no_change)
{
	const double a[] = { 1, 2 };

	EXPECT_TRUE(isnan(effect_between(a, 2, a, 0).change));
	EXPECT_TRUE(isnan(effect_within(NULL, 0).change));
}

TEST(a_rise_from_zero_has_a_direction_but_no_size)
{
	const struct contrast blocks[] = { { 0, 5, 1, 1 }, { 0, 5.1, 1, 1 }, { 0, 4.9, 1, 1 } };
	struct effect effect = effect_within(blocks, ARRAY_SIZE(blocks));

	EXPECT_TRUE(isnan(effect.change));
	EXPECT_EQ(1, effect_direction(&effect));
}

TEST_HARNESS_MAIN
