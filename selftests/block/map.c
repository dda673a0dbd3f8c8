// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Prints the uapi header's register map and tables as SystemVerilog ("rtl") or
 * as the rows of the manual's tables ("taps", "counters", "offsets").
 */
#include <stdio.h>
#include <string.h>

#include "perf_evidence.h"

/* clang-format off */
#define REGISTERS(X) \
	X(MAGIC) X(VERSION) X(BUILD_ID_LO) X(BUILD_ID_HI) X(CLOCK_HZ) X(TAGS) X(TAPS) X(FLAGS) \
	X(ADDRESS_BITS) X(COUNTERS) X(STEADY_CYCLES) X(STEADY_TAGS) X(COMMAND) X(SEQUENCE) X(COOKIE)
#define CONSTANTS(X) \
	X(MAGIC) X(VERSION_MAJOR) X(VERSION_MINOR) X(FLAG_SIMULATED) X(FLAG_READ64) \
	X(COMMAND_SNAPSHOT) X(COMMAND_RESTART_PEAKS) X(COMMAND_CLEAR) X(MEAN_SHIFT) \
	X(SIZE_BUCKETS) X(NR_COUNTERS) X(FLAG_INFERRED_NO_TAG) X(FLAG_INFERRED_NO_CREDIT) \
	X(FLAG_INFERRED_NO_WORK) X(FLAG_INFERRED_HOST) X(FLAG_INFERRED_WRITE_NO_CREDIT) \
	X(FLAG_INFERRED_WRITE_NO_WORK) X(FLAG_INFERRED_WRITE_HOST) X(FLAG_INFERRED_COMPLETIONS) \
	X(FLAG_FAILURES_UNSEEN)
/* clang-format on */

#define REGISTER(ID) { #ID, PERF_EVIDENCE_REG_##ID },
#define CONSTANT(ID) { #ID, PERF_EVIDENCE_##ID },
#define TAP(bit, ID, name, meaning) { bit, #ID, #name, meaning },
#define COUNTER(id, ID, name, tap, kind, unit, meaning) \
	{ id, #ID, #name, #tap, #kind, unit, meaning },
#define COUNT(table) (sizeof(table) / sizeof(*(table)))

static const struct constant {
	const char *symbol;
	unsigned int value;
} registers[] = { REGISTERS(REGISTER) }, constants[] = { CONSTANTS(CONSTANT) };

static const struct tap {
	int bit;
	const char *symbol, *name, *meaning;
} taps[] = { PERF_EVIDENCE_TAP_TABLE(TAP) };

static const struct counter {
	int id;
	const char *symbol, *name, *tap, *kind, *unit, *meaning;
} counters[] = { PERF_EVIDENCE_COUNTER_TABLE(COUNTER) };

static void print_rtl_constants(void)
{
	int sums = 0;

	for (size_t i = 0; i < COUNT(registers); i++)
		printf("localparam [11:0] REG_%s = 12'h%03x;\n", registers[i].symbol,
		       registers[i].value);
	printf("localparam [11:0] REG_COUNTER_0 = 12'h%03x;\n\n", PERF_EVIDENCE_REG_COUNTER(0));
	for (size_t i = 0; i < COUNT(constants); i++)
		printf("localparam integer %s = 'h%x;\n", constants[i].symbol, constants[i].value);
	for (size_t i = 0; i < COUNT(counters); i++)
		sums += !strcmp(counters[i].kind, "SUM");
	printf("localparam integer NR_SUMS = %d;\n\n", sums);
	for (size_t i = 0; i < COUNT(taps); i++)
		printf("localparam integer TAP_%s = %d;\n", taps[i].symbol, taps[i].bit);
	puts("\nlocalparam integer KIND_SUM = 0, KIND_LEVEL = 1, KIND_MAX = 2, KIND_MIN = 3;\n");
	for (size_t i = 0; i < COUNT(counters); i++)
		printf("localparam integer ID_%s = %d;\n", counters[i].symbol, counters[i].id);
}

/* The block keeps the upper bits of its sums in a memory, with no room for the other kinds. */
static void print_rtl_slots(void)
{
	int slot = 0;

	puts("\n// A sum's place among the sums, or 64 for any other id.\n"
	     "function automatic [6:0] counter_slot(input [6:0] counter);\n\tcase (counter)");
	for (size_t i = 0; i < COUNT(counters); i++) {
		if (!strcmp(counters[i].kind, "SUM"))
			printf("\t%d: counter_slot = %d;\n", counters[i].id, slot++);
	}
	puts("\tdefault: counter_slot = 64;\n\tendcase\nendfunction");
}

static void print_rtl(void)
{
	puts("// SPDX-License-"
	     "Identifier: MIT\n//\n"
	     "// The register map and the table of counters, for use inside a module.\n"
	     "// `make block-map` writes this file from uapi/perf_evidence.h.\n\n"
	     "// verilator lint_off UNUSEDPARAM");
	print_rtl_constants();
	puts("// verilator lint_on UNUSEDPARAM\n\n"
	     "// A counter's tap * 4 + its kind.\n"
	     "function automatic integer counter_row(input integer counter);\n\tcase (counter)");
	for (size_t i = 0; i < COUNT(counters); i++)
		printf("\tID_%s: counter_row = TAP_%s * 4 + KIND_%s;\n", counters[i].symbol,
		       counters[i].tap, counters[i].kind);
	puts("\tdefault: counter_row = 0;\n\tendcase\nendfunction");
	print_rtl_slots();
}

static void print_offsets(void)
{
	for (size_t i = 0; i < COUNT(registers); i++)
		printf("   0x%03x, %s\n", registers[i].value, registers[i].symbol);
}

static void print_taps(void)
{
	for (size_t i = 0; i < COUNT(taps); i++)
		printf("   %d, %s, \"%s\"\n", taps[i].bit, taps[i].name, taps[i].meaning);
}

static const char *tap_name(const char *symbol)
{
	size_t i = 0;

	while (strcmp(taps[i].symbol, symbol))
		i++;
	return taps[i].name;
}

static void print_counters(void)
{
	for (const struct counter *c = counters; c < counters + COUNT(counters); c++)
		printf("   0x%03x, %s, %s, %s, %s, \"%s\"\n", PERF_EVIDENCE_REG_COUNTER(c->id),
		       c->name, tap_name(c->tap), c->kind, c->unit, c->meaning);
}

int main(int argc, char **argv)
{
	const char *what = argc == 2 ? argv[1] : "";

	if (!strcmp(what, "rtl")) {
		print_rtl();
	} else if (!strcmp(what, "offsets")) {
		print_offsets();
	} else if (!strcmp(what, "taps")) {
		print_taps();
	} else if (!strcmp(what, "counters")) {
		print_counters();
	} else {
		fputs("usage: map rtl|offsets|taps|counters\n", stderr);
		return 2;
	}
	return fflush(stdout) ? 1 : 0;
}
