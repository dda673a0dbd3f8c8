// SPDX-License-Identifier: GPL-2.0-or-later
/* A contract, and if it is accepted, its verdict on a sound recording. */
#include "evidence/reader.h"
#include "fuzz/fuzz.h"
#include "gate/contract_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const struct recording *recording;
	static struct contract contract;
	struct error error = {};

	if (!recording)
		recording = evidence_read_file("selftests/stability/fixtures/run.jsonl", &error);
	assert(recording);
	if (fuzz_accepted(contract_file_read(fuzz_file(data, size), &contract, &error), &error))
		fuzz_judge(&contract, recording, NULL);
	fuzz_accepted(contract_file_read_no_block(fuzz_file(data, size), &contract, &error),
		      &error);
	return 0;
}
