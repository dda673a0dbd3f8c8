// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "facts.h"
#include "refdev/recorder.h"
#include "trial_files.h"

void trial_files_name(struct trial_files *files, const char *folder, const char *kind,
		      uint32_t seed)
{
	char stem[PATH_MAX];

	TEXT_SET(stem, "%s/%s-%u", folder, kind, seed);
	TEXT_SET(files->contract, "%s.ini", stem);
	TEXT_SET(files->evidence[TAPS_ALL], "%s.jsonl", stem);
	TEXT_SET(files->evidence[TAPS_TAG_IDS], "%s-tag-ids.jsonl", stem);
	TEXT_SET(files->evidence[TAPS_BASIC_ONLY], "%s-basic.jsonl", stem);
	TEXT_SET(files->facts, "%s" TRIAL_FACTS_SUFFIX, stem);
}

static struct recording_plan plan_for(const struct trial *trial, const char *file)
{
	return (struct recording_plan){
		.file = file,
		.windows = trial_windows(trial),
		.cycles = trial->cycles,
		.window_requests = RECORDER_WINDOW_REQUESTS,
	};
}

static int note_command(struct json_object *facts, const struct trial *trial, struct error *error)
{
	char *command;
	size_t size;
	FILE *out = open_memstream(&command, &size);

	if (!out)
		return error_set(error, "out of memory");
	fputs("refdev", out);
	settings_print_changes(&trial->deployed, out);
	if (trial->cycles)
		fprintf(out, " --cycles %" PRIu64, trial->cycles);
	fprintf(out, " --snapshots %u --record run.jsonl", trial_windows(trial));
	fclose(out);
	facts_set_text(facts, "command", command);
	free(command);
	return 0;
}

int trial_files_record(const struct trial_files *files, const struct trial *trial,
		       struct json_object *facts, struct model_totals *totals, struct error *error)
{
	struct recording_plan plan = plan_for(trial, files->evidence[TAPS_ALL]);
	FILE *out = fopen(files->contract, "wxe");

	if (out)
		trial_print_contract(trial, out);
	if (!out || fclose(out))
		return error_set(error, "cannot write %s: %s", files->contract, strerror(errno));
	if (settings_check(&trial->deployed, error) || note_command(facts, trial, error))
		return -1;
	plan.totals = totals;
	return recorder_record(&trial->deployed, &plan, error);
}

/*
 * Leaving counters out of the full recording would not do: a block with fewer taps counts
 * descriptors in its histogram, and sees other stretches as stuck. Tag ids change no other
 * counter, so one more run gives both sets.
 */
int trial_files_record_lesser(const struct trial_files *files, const struct trial *trial,
			      struct error *error)
{
	struct recording_plan plan = plan_for(trial, files->evidence[TAPS_TAG_IDS]);
	struct settings device = trial->deployed;

	device.taps = TAPS_TAG_IDS;
	plan.basic_file = files->evidence[TAPS_BASIC_ONLY];
	return recorder_record(&device, &plan, error);
}

int trial_files_save_facts(const struct trial_files *files, struct json_object *facts,
			   struct error *error)
{
	char unfinished[PATH_MAX];

	TEXT_SET(unfinished, "%s.new", files->facts);
	if (json_object_to_file(unfinished, facts) || rename(unfinished, files->facts))
		return error_set(error, "cannot write %s: %s", files->facts, strerror(errno));
	return 0;
}

void trial_files_remove(const struct trial_files *files)
{
	remove(files->facts);
	remove(files->contract);
	for (unsigned int taps = 0; taps < TRIAL_TAP_SETS; taps++)
		remove(files->evidence[taps]);
}
