// SPDX-License-Identifier: GPL-2.0-or-later
/* Text or hex from lspci, the inspection of the functions in it, and a rate explained. */
#include "fuzz/fuzz.h"
#include "inspect/diagnosis_report.h"
#include "inspect/inspection_report.h"
#include "inspect/lspci.h"

#define MOST_INSPECTED 6

static void diagnose(const struct inspection *inspection, struct document *document)
{
	static struct benchmark benchmark = { .count = 1, .rate = { 3e9 } };
	static struct diagnosis diagnosis = { .benchmark = &benchmark };

	benchmark.direction = inspection->device->line % (DIRECTION_BOTH + 1);
	diagnosis.inspection = inspection;
	diagnosis_make(&diagnosis);
	diagnosis_describe_lead(document, &diagnosis);
	diagnosis_describe(document, &diagnosis);
}

static void inspect(const struct function *function)
{
	static struct inspection inspection;
	struct document document = {};

	inspection_make(function, &inspection);
	inspection_start_table(&document);
	inspection_describe_row(&document, function);
	inspection_describe_briefly(&document, &inspection);
	inspection_describe(&document, &inspection);
	diagnose(&inspection, &document);
	fuzz_print_document(&document);
	fuzz_print_json(inspection_json(&inspection));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct inventory inventory = {};
	struct error error = {};

	if (fuzz_accepted(lspci_read(fuzz_file(data, size), &inventory, &error), &error))
		for (size_t i = 0; i < inventory.count && i < MOST_INSPECTED; i++)
			inspect(&inventory.function[i]);
	inventory_release(&inventory);
	return 0;
}
