// SPDX-License-Identifier: GPL-2.0-or-later
/* The output of benchmarks, with each choice of direction, and with and without a device. */
#include <math.h>

#include "fuzz/fuzz.h"
#include "metrics/benchmark.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const struct address device = { 0, 3, 0 };
	static struct benchmark benchmark;
	const char *file = fuzz_file(data, size);
	struct error error = {};

	for (enum dma_direction direction = DIRECTION_UNKNOWN; direction <= DIRECTION_BOTH;
	     direction++) {
		struct benchmark_choice choice = { .direction = direction };

		choice.device = direction ? &device : NULL;
		choice.transfer_bytes = direction == DIRECTION_READ ? 1024 : 0;
		if (!fuzz_accepted(benchmark_read_file(file, &choice, &benchmark, &error), &error))
			continue;
		assert(benchmark.tool && benchmark.count);
		for (size_t i = 0; i < benchmark.count; i++)
			assert(isfinite(benchmark.rate[i]) && benchmark.rate[i] > 0);
	}
	return 0;
}
