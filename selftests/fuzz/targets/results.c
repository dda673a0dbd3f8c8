// SPDX-License-Identifier: GPL-2.0-or-later
/* The saved results of a stored plan, through to the conclusion. */
#include <unistd.h>

#include "experiment/conclusion_report.h"
#include "experiment/plan_file.h"
#include "experiment/results_file.h"
#include "fuzz/fuzz.h"

static char folder[32], link_name[64];
static struct plan plan;

static void clean_up(void)
{
	unlink(link_name);
	rmdir(folder);
}

static void set_up(const char *file)
{
	struct error error;

	if (plan_file_read("selftests/stability/fixtures/plan.ini", &plan, &error) ||
	    !mkdtemp(TEXT_SET(folder, "/tmp/fuzz-results.XXXXXX")) ||
	    symlink(file, TEXT_SET(link_name, "%s/" RESULTS_FILE_NAME, folder)))
		abort();
	atexit(clean_up);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct conclusion conclusion;
	const char *file = fuzz_file(data, size);
	struct error error = {};
	struct results results;

	if (!*link_name)
		set_up(file);
	if (fuzz_accepted(results_open(folder, &plan, false, &results, &error), &error) &&
	    results.experiment) {
		conclusion_draw(results.experiment, &conclusion);
		conclusion_print(fuzz_sink(), results.experiment, &conclusion, folder);
		fuzz_print_json(conclusion_to_json(results.experiment, &conclusion, folder));
	}
	results_close(&results);
	return 0;
}
