// SPDX-License-Identifier: GPL-2.0-or-later
/* What holds of every diagnosis, on made-up devices and on a real card's rates. */
#include <kselftest_harness.h>
#include <limits.h>
#include <math.h>

#include "inspect/diagnosis.h"
#include "inspect/lspci.h"
#include "refdev/random.h"

#define ROUNDS 4000
#define REAL_RATES 3864

static struct inspection inspection;
static struct benchmark benchmark = { .count = 1 };
static struct diagnosis diagnosis = { &inspection, .benchmark = &benchmark };
static struct error error;

static bool lists(const char *id)
{
	for (unsigned int i = 0; i < diagnosis.count; i++)
		if (!strcmp(diagnosis.cause[i].id, id))
			return true;
	return false;
}

TEST(a_cause_never_contradicts_the_share)
{
	struct inventory machine = {};
	struct random random = random_seeded(1, 0);

	ASSERT_EQ(0, lspci_read("build/selftests/inspect/machine.hex", &machine, &error));
	for (int round = 0; round < ROUNDS; round++) {
		inspection_make(&machine.function[(size_t)(random_unit(&random) *
							   (double)machine.count)],
				&inspection);
		benchmark.direction = (int)(random_unit(&random) * (DIRECTION_BOTH + 1));
		benchmark.transfer_bytes = (uint64_t)exp2(random_unit(&random) * 36 - 2);
		benchmark.rate[0] = exp2(24 + 14 * random_unit(&random));
		diagnosis_make(&diagnosis);
		if (isnan(diagnosis.share)) {
			EXPECT_FALSE(lists("at_ceiling") || diagnosis.above_ceiling);
			continue;
		}
		EXPECT_NE(0, diagnosis.count);
		EXPECT_EQ(diagnosis.use >= DIAGNOSIS_FULL && !diagnosis.above_ceiling,
			  lists("at_ceiling"));
		EXPECT_FALSE(lists("at_ceiling") && lists("not_the_link"));
		EXPECT_TRUE(diagnosis.share < 1.25 || diagnosis.above_ceiling);
		EXPECT_TRUE(
			diagnosis.use >= DIAGNOSIS_BUSY ||
			!(lists("trained_down") || lists("port_limit") || lists("upstream_link")));
		for (unsigned int i = 0; i < diagnosis.count; i++)
			EXPECT_TRUE(*diagnosis.cause[i].evidence && *diagnosis.cause[i].experiment);
	}
	inventory_release(&machine);
}

/* Rows of one report stand together. */
static int inspect_card(const char *file, const char *name, struct inventory *machine)
{
	static char last[PATH_MAX];
	struct address address;

	if (strcmp(file, last)) {
		inventory_release(machine);
		if (lspci_read(TEXT_SET(last, "%s", file), machine, &error))
			return -1;
	}
	if (address_parse(name, &address, &error))
		return -1;
	for (size_t i = 0; i < machine->count; i++) {
		if (address_equal(machine->function[i].hop.address, address)) {
			inspection_make(&machine->function[i], &inspection);
			return 0;
		}
	}
	return -1;
}

TEST(no_real_rate_is_above_its_ceiling)
{
	const char *samples = getenv("PCIE_GATE_SAMPLES") ?: "";
	char path[PATH_MAX], line[512], file[128], name[32], direction[16];
	FILE *rates = fopen(TEXT_SET(path, "%s/real-cards/rates.tsv", samples), "r");
	struct inventory machine = {};
	unsigned int count = 0, bytes;
	double highest = 0, rate;

	if (!rates)
		SKIP(return, "PCIE_GATE_SAMPLES has no real-cards");
	while (fgets(line, sizeof(line), rates)) {
		if (sscanf(line, "%*s %127s %31s %15s %9u %lf", file, name, direction, &bytes,
			   &rate) != 5)
			continue;
		ASSERT_EQ(0, inspect_card(TEXT_SET(path, "%s/real-cards/%s", samples, file), name,
					  &machine));
		ASSERT_EQ(0, direction_parse(direction, &benchmark.direction, &error));
		/* The table gives the rate of each direction. */
		benchmark.rate[0] = rate * (benchmark.direction == DIRECTION_BOTH ? 2e9 : 1e9);
		benchmark.transfer_bytes = bytes;
		diagnosis_make(&diagnosis);
		EXPECT_TRUE(diagnosis.share <= 1 && !diagnosis.above_ceiling);
		highest = fmax(highest, diagnosis.share);
		count++;
	}
	EXPECT_EQ(REAL_RATES, count);
	TH_LOG("%u rates; the highest is %.1f%% of its ceiling", count, 100 * highest);
	inventory_release(&machine);
	fclose(rates);
}

TEST_HARNESS_MAIN
