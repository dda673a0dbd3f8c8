// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Seeded: a report gives the same answers after pasting and saving, and one that lost
 * lines gives no different ones. PASTE_ROUNDS sets the rounds for each file.
 */
#include <glob.h>
#include <kselftest_harness.h>
#include <sys/mman.h>

#include "damage.h"
#include "inspect/lspci.h"

#define ROUNDS 40
/* Larger files get fewer rounds. */
#define ROUND_BYTES 4000

typedef bool property_fn(const struct inventory *clean, const struct inventory *damaged);
typedef void harm_fn(struct text *text, struct random *random);

static struct text load(const char *name)
{
	FILE *file = fopen(name, "r");
	struct text text = {};
	size_t size = 0;

	if (!file || getdelim(&text.bytes, &size, '\0', file) < 0)
		abort();
	fclose(file);
	text.length = strlen(text.bytes);
	return text;
}

/* Frees @text. */
static struct inventory read_text(struct text *text)
{
	int fd = memfd_create("paste", 0);
	struct inventory inventory = {};
	struct error error;

	if (pwrite(fd, text->bytes, text->length, 0) != (ssize_t)text->length)
		abort();
	if (lspci_read_fd(fd, "paste", &inventory, &error))
		printf("# %s\n", error.text);
	close(fd);
	free(text->bytes);
	return inventory;
}

#define VALUES(f)                                                                                  \
	{                                                                                          \
		(f)->hop.type, (f)->hop.link.generation, (f)->hop.link.width, (f)->hop.link.flit,  \
			(f)->hop.max_link.generation, (f)->hop.max_link.width, (f)->hop.mps_bytes, \
			(f)->hop.max_mps_bytes, (f)->hop.mrrs_bytes, (f)->hop.extended_tags,       \
			(f)->hop.can_extend_tags, (f)->hop.ten_bit_tags,                           \
			(f)->hop.can_request_ten_bit, (f)->hop.can_complete_ten_bit,               \
			(f)->hop.rcb_bytes, (f)->secondary_bus, exactly ? (f)->no_lanes : 0,       \
			(f)->parent ? (f)->parent->hop.address.devfn + 1U : 0                      \
	}

static bool values_agree(const struct function *clean, const struct function *damaged, bool exactly)
{
	const unsigned int want[] = VALUES(clean), got[] = VALUES(damaged);

	for (size_t i = 0; i < ARRAY_SIZE(want); i++)
		if (got[i] != want[i] && (exactly || got[i])) {
			printf("# %s: value %zu is %u, not %u\n", function_label(clean).text, i,
			       got[i], want[i]);
			return false;
		}
	return true;
}

static bool same_address(const struct function *a, const struct function *b)
{
	return a->has_address == b->has_address && address_equal(a->hop.address, b->hop.address);
}

static const struct function *next_of_interest(const struct inventory *inventory, size_t *i)
{
	while (*i < inventory->count)
		if (function_is_of_interest(&inventory->function[(*i)++]))
			return &inventory->function[*i - 1];
	return NULL;
}

static bool is_the_same(const struct inventory *clean, const struct inventory *damaged)
{
	for (size_t i = 0, j = 0;;) {
		const struct function *a = next_of_interest(clean, &i);
		const struct function *b = next_of_interest(damaged, &j);

		if (!a || !b)
			return a == b;
		if (!same_address(a, b) || a->gap != b->gap || !values_agree(a, b, true))
			return false;
	}
}

/* Not for virtual functions: with the lines gone that betray one, its zeros look like values. */
static bool states_nothing_else(const struct inventory *clean, const struct inventory *damaged)
{
	for (size_t i = 0; i < damaged->count && damaged->count == clean->count; i++) {
		const struct function *a = &clean->function[i], *b = &damaged->function[i];

		if (!same_address(a, b) || (!a->hop.is_virtual && !values_agree(a, b, false)))
			return false;
	}
	return damaged->count == clean->count;
}

/* Returns the rounds that failed. */
static int try_file(const char *name, harm_fn *harm, property_fn *holds, int *tried)
{
	struct text original = load(name);
	size_t rounds = strtoul(getenv("PASTE_ROUNDS") ?: "0", NULL, 10) ?: ROUNDS;
	struct inventory clean;
	int failed = 0;

	if (original.length > ROUND_BYTES)
		rounds = rounds / 4 + rounds * ROUND_BYTES / original.length / 2;
	clean = read_text(&original);
	for (size_t round = 0; round < rounds && clean.count && failed < 3; round++) {
		struct random random = random_seeded(++*tried, 0);
		struct text text = load(name);
		struct inventory damaged;

		harm(&text, &random);
		damaged = read_text(&text);
		if (!holds(&clean, &damaged)) {
			printf("# %s, seed %d:%s\n", name, *tried, text.history);
			failed++;
		}
		inventory_release(&damaged);
	}
	inventory_release(&clean);
	return failed;
}

static bool try_files(const char *pattern, harm_fn *harm, property_fn *holds)
{
	int failed = 0, tried = 0;
	glob_t found;

	if (glob(pattern, GLOB_BRACE, NULL, &found))
		return false;
	for (size_t i = 0; i < found.gl_pathc; i++)
		failed += try_file(found.gl_pathv[i], harm, holds, &tried);
	globfree(&found);
	printf("# %d of %d rounds failed\n", failed, tried);
	fflush(stdout);
	return tried && !failed;
}

#define MACHINE "build/selftests/inspect/machine.{hex,txt}"
#define TIMEOUT_S 900

FIXTURE(reports)
{
	char real[4096];
};

FIXTURE_SETUP(reports)
{
	const char *samples = getenv("PCIE_GATE_SAMPLES");

	*self->real = '\0';
	if (samples && *samples)
		TEXT_SET(self->real, "%s/lspci-dumps/*-*", samples);
}

FIXTURE_TEARDOWN(reports)
{
}

TEST_F_TIMEOUT(reports, pasted_again, TIMEOUT_S)
{
	EXPECT_TRUE(try_files("selftests/inspect/pastes/*.txt", damage_harmlessly, is_the_same));
	EXPECT_TRUE(try_files(MACHINE, damage_harmlessly, is_the_same));
}

TEST_F_TIMEOUT(reports, cut_down, TIMEOUT_S)
{
	EXPECT_TRUE(try_files(MACHINE, damage_drop_lines, states_nothing_else));
}

TEST_F_TIMEOUT(reports, real_dumps, TIMEOUT_S)
{
	if (!*self->real)
		SKIP(return, "PCIE_GATE_SAMPLES is not set");
	EXPECT_TRUE(try_files(self->real, damage_harmlessly, is_the_same));
	EXPECT_TRUE(try_files(self->real, damage_drop_lines, states_nothing_else));
}

TEST_HARNESS_MAIN
