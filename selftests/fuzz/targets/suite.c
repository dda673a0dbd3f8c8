// SPDX-License-Identifier: GPL-2.0-or-later
/* A suite, and its reports with one verdict for every point. Nothing that it names is used. */
#include "evidence/reader.h"
#include "fuzz/fuzz.h"
#include "gate/contract_file.h"
#include "suite/folder.h"
#include "suite/report.h"

#define FIXTURES "selftests/stability/fixtures/"

static const struct verdict *some_verdict(void)
{
	static struct contract contract;
	static struct verdict verdict;
	const struct recording *recording;
	struct error error;

	if (verdict.run.contract)
		return &verdict;
	recording = evidence_read_file(FIXTURES "run.jsonl", &error);
	if (!recording || contract_file_read(FIXTURES "contract.ini", &contract, &error))
		abort();
	verdict_reach(&contract, recording, (struct judging){}, &verdict);
	return &verdict;
}

static void check_point(const struct point *point)
{
	char file[PATH_MAX];

	assert(point->contract && !point->evidence != !point->command);
	assert(!point->command || point->command[0]);
	assert(!point->probe || point->probe[0]);
	suite_folder_file("", point, file);
	assert(!strchr(".-", file[1]) && !strchr(file + 1, '/'));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct error error = {};
	struct suite *suite = suite_read(fuzz_file(data, size), &error);
	struct suite_result *result;

	if (!fuzz_accepted(!suite, &error))
		return 0;
	result = suite_result_new(suite);
	for (unsigned int i = 0; i < suite->count; i++) {
		struct point_result *point = suite_result_add(result, some_verdict());

		check_point(&suite->point[i]);
		point->html = strdup("");
		point->markdown = strdup("");
	}
	suite_print_text(fuzz_sink(), result);
	suite_print_html(fuzz_sink(), result);
	suite_print_markdown(fuzz_sink(), result);
	suite_result_free(result);
	suite_free(suite);
	return 0;
}
