// SPDX-License-Identifier: GPL-2.0-or-later
/* Picks one rate for each run, out of a benchmark's directions, sizes, tests and devices. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "metrics/benchmark_format.h"

/* Traffic against the stream that is under this share of it is its descriptors and status. */
#define SIDE_TRAFFIC_SHARE 0.05

/* What is left of the file's figures. */
struct candidates {
	size_t count;
	struct reported_rate rate[BENCHMARK_MAX_FIGURES];
};

static bool is_here(const struct reported_rate *rate, const struct benchmark_choice *choice)
{
	const struct address *device = choice->device, *root = choice->root_port;

	if (rate->scope == SCOPE_UNNAMED)
		return false;
	if (rate->scope == SCOPE_ANY || !device)
		return true;
	if (rate->place.domain != device->domain)
		return false;
	if (rate->scope == SCOPE_DEVICE)
		return rate->place.bus == device->bus &&
		       rate->place.devfn >> 3 == device->devfn >> 3;
	return root ? rate->place.bus == root->bus : rate->place.bus <= device->bus;
}

/* A root bus owns the bus numbers up to the next one, so the highest that fits is the device's. */
static int keep_place(const struct reported *reported, const struct benchmark_choice *choice,
		      struct candidates *kept, struct error *error)
{
	const struct reported_rate *end = reported->rate + reported->count, *best = NULL;

	for (const struct reported_rate *rate = reported->rate; rate < end; rate++) {
		if (!is_here(rate, choice))
			continue;
		if (best && !choice->device && !address_equal(rate->place, best->place))
			return error_set(
				error,
				"it holds the rates of several devices; give the address of one");
		if (!best || rate->place.bus > best->place.bus)
			best = rate;
	}
	if (!best && reported->rate->scope == SCOPE_UNNAMED)
		return error_set(
			error,
			"it holds the rates of several devices, and not their addresses; run it on one");
	if (!best)
		return error_set(error, "it holds no rate for %s",
				 choice->device ? address_format(*choice->device).text :
						  "one device");
	for (const struct reported_rate *rate = reported->rate; rate < end; rate++)
		if (rate->scope == best->scope && address_equal(rate->place, best->place))
			kept->rate[kept->count++] = *rate;
	return 0;
}

static int compare_tests(const void *left, const void *right)
{
	const struct reported_rate *a = left, *b = right;

	if (a->run != b->run)
		return a->run < b->run ? -1 : 1;
	return (a->test > b->test) - (a->test < b->test);
}

static enum dma_direction direction_shown(const double *sum)
{
	double read = sum[DIRECTION_READ], write = sum[DIRECTION_WRITE];

	if (sum[DIRECTION_UNKNOWN] || !(read + write + sum[DIRECTION_BOTH]))
		return DIRECTION_UNKNOWN;
	if (write < SIDE_TRAFFIC_SHARE * read)
		return DIRECTION_READ;
	return read < SIDE_TRAFFIC_SHARE * write ? DIRECTION_WRITE : DIRECTION_BOTH;
}

/* The rate in @direction of a test that has these sums, or 0 if it has none. */
static double rate_in(const double *sum, enum dma_direction direction)
{
	if (sum[DIRECTION_UNKNOWN])
		return sum[DIRECTION_UNKNOWN];
	if (direction == DIRECTION_BOTH && sum[DIRECTION_READ] && sum[DIRECTION_WRITE])
		return sum[DIRECTION_READ] + sum[DIRECTION_WRITE];
	return sum[direction];
}

/* Leaves one figure for each test that ran in the direction @wanted. */
static int add_up_tests(struct candidates *kept, enum dma_direction wanted, struct error *error)
{
	enum dma_direction shown = DIRECTION_UNKNOWN;
	size_t count = 0;

	qsort(kept->rate, kept->count, sizeof(*kept->rate), compare_tests);
	for (size_t i = 0; i < kept->count;) {
		struct reported_rate test = kept->rate[i];
		double sum[DIRECTION_BOTH + 1] = {};

		for (; i < kept->count && !compare_tests(&test, &kept->rate[i]); i++) {
			sum[kept->rate[i].direction] += kept->rate[i].bytes_per_s;
			if (kept->rate[i].transfer_bytes != test.transfer_bytes)
				test.transfer_bytes = 0;
		}
		shown = direction_shown(sum);
		test.direction = wanted ?: shown;
		test.bytes_per_s = rate_in(sum, test.direction);
		if (test.direction == DIRECTION_BOTH && sum[DIRECTION_READ] && sum[DIRECTION_WRITE])
			test.busier_share =
				fmax(sum[DIRECTION_READ], sum[DIRECTION_WRITE]) / test.bytes_per_s;
		if (!shown && !test.bytes_per_s)
			return error_set(error,
					 "it holds a run with a rate of zero: nothing was moved");
		if (test.bytes_per_s)
			kept->rate[count++] = test;
	}
	kept->count = count;
	if (!count)
		return error_set(
			error,
			"it holds no rate for the direction %s, but one for %s; the direction is the device's, which reads what the host sends",
			direction_name(wanted), direction_name(shown) ?: "another");
	return 0;
}

static int keep_size(struct candidates *kept, uint64_t wanted, struct error *error)
{
	bool several = false;
	size_t count = 0;

	for (size_t i = 0; i < kept->count; i++)
		several |= kept->rate[i].transfer_bytes != kept->rate->transfer_bytes;
	if (!wanted || !several)
		return 0;
	for (size_t i = 0; i < kept->count; i++)
		if (kept->rate[i].transfer_bytes == wanted)
			kept->rate[count++] = kept->rate[i];
	kept->count = count;
	if (!count)
		return error_set(error, "none of its sizes is %" PRIu64 " B", wanted);
	return 0;
}

static void take_sweep(const struct candidates *kept, struct benchmark *benchmark)
{
	for (size_t i = 0; i < kept->count && benchmark->sweep_count < BENCHMARK_MAX_SIZES; i++) {
		if (!kept->rate[i].transfer_bytes)
			continue;
		benchmark->sweep[benchmark->sweep_count].bytes = kept->rate[i].transfer_bytes;
		benchmark->sweep[benchmark->sweep_count++].rate = kept->rate[i].bytes_per_s;
	}
}

static int take_runs(const struct candidates *kept, struct benchmark *benchmark,
		     struct error *error)
{
	const struct reported_rate *end = kept->rate + kept->count;

	benchmark->direction = kept->rate->direction;
	for (const struct reported_rate *rate = kept->rate; rate < end;) {
		const struct reported_rate *best = rate;

		for (; rate < end && rate->run == best->run; rate++) {
			if (rate->direction != benchmark->direction)
				return error_set(
					error,
					"it holds rates in different directions; choose one with --direction");
			benchmark->is_fastest |= rate != best;
			if (rate->bytes_per_s > best->bytes_per_s)
				best = rate;
		}
		if (benchmark->count && best->transfer_bytes != benchmark->transfer_bytes &&
		    !benchmark->is_fastest)
			return error_set(error,
					 "its runs differ in size; choose one with --transfer");
		benchmark->transfer_bytes = best->transfer_bytes;
		benchmark->rate[benchmark->count++] = best->bytes_per_s;
		benchmark->busier_share +=
			(best->busier_share - benchmark->busier_share) / (double)benchmark->count;
	}
	return 0;
}

int reported_choose(const struct reported *reported, const struct benchmark_choice *choice,
		    struct benchmark *benchmark, struct error *error)
{
	static struct candidates kept;

	kept.count = 0;
	if (keep_place(reported, choice, &kept, error) ||
	    add_up_tests(&kept, choice->direction, error))
		return -1;
	take_sweep(&kept, benchmark);
	if (keep_size(&kept, choice->transfer_bytes, error))
		return -1;
	return take_runs(&kept, benchmark, error);
}
