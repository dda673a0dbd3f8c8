// SPDX-License-Identifier: GPL-2.0-or-later
/* What perf stat printed, and a comparison of its last run with the others or with itself. */
#include "compare/comparison_report.h"
#include "fuzz/fuzz.h"
#include "metrics/perf_stat.h"

static void compare(const struct sample_set *a, const struct sample_set *b)
{
	struct document document = {};
	struct comparison comparison;
	struct error error = {};

	if (fuzz_accepted(comparison_make(a, b, &comparison, &error), &error)) {
		comparison_describe(&document, &comparison);
		fuzz_print_document(&document);
		fuzz_print_json(comparison_to_json(&comparison));
	}
	comparison_release(&comparison);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct sample_set *a = calloc(1, sizeof(*a)), *b = calloc(1, sizeof(*b));
	struct error error = {};

	if (fuzz_accepted(perf_stat_read_file(fuzz_file(data, size), a, &error), &error)) {
		assert(a->count);
		if (a->count > 1)
			sample_set_take(b, &a->sample[--a->count], &error);
		compare(a, b->count ? b : a);
	}
	sample_set_free(a);
	sample_set_free(b);
	return 0;
}
