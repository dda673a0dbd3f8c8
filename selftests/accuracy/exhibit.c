// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <string.h>

#include "exhibit.h"
#include "refdev/recorder.h"

int exhibit_create(struct exhibit *exhibit, const struct trial *trial, const char *folder,
		   const char *kind, struct error *error)
{
	const struct recording_plan plan = {
		.file = exhibit->evidence,
		.basic_file = exhibit->basic_evidence,
		.windows = EXHIBIT_WINDOWS,
		.window_requests = RECORDER_WINDOW_REQUESTS,
	};
	FILE *out;

	TEXT_SET(exhibit->contract, "%s/%s-%u.ini", folder, kind, trial->seed);
	TEXT_SET(exhibit->evidence, "%s/%s-%u.jsonl", folder, kind, trial->seed);
	TEXT_SET(exhibit->basic_evidence, "%s/%s-%u-basic.jsonl", folder, kind, trial->seed);
	out = fopen(exhibit->contract, "wxe");
	if (out)
		trial_print_contract(trial, out);
	if (!out || fclose(out))
		return error_set(error, "cannot write %s: %s", exhibit->contract, strerror(errno));
	return recorder_record(&trial->deployed, &plan, error);
}

void exhibit_remove(const struct exhibit *exhibit)
{
	remove(exhibit->contract);
	remove(exhibit->evidence);
	remove(exhibit->basic_evidence);
}
