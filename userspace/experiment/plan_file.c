// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "base/alloc.h"
#include "experiment/plan_checks.h"
#include "experiment/plan_file.h"

#define DEFAULT_BLOCKS 10

static int start_section(struct plan_draft *draft, const struct ini_entry *entry,
			 struct error *error)
{
	const struct ini_key *key = ini_keys_find(plan_keys, entry->section, NULL);

	if (!key)
		return error_set(error, "unknown section [%.60s]; use %s", entry->section,
				 "experiment, control, treatment, outcome, mediators, "
				 "negative control, levels or dose");
	draft->section = key->section;
	ini_keys_see_heading(plan_keys, draft->section, entry->line, &draft->seen);
	return 0;
}

static int take_entry(void *context, const struct ini_entry *entry, struct error *error)
{
	struct plan_draft *draft = context;
	const struct ini_key *key;

	if (!entry->key)
		return start_section(draft, entry, error);
	key = ini_keys_see(plan_keys, draft->section, entry, &draft->seen, error);
	return key ? ini_key_store(key, draft, entry->value, error) : -1;
}

static int read_draft(struct lines *lines, struct plan_draft *draft, struct error *error)
{
	struct plan *plan = &draft->plan;
	unsigned int line;

	plan->blocks = DEFAULT_BLOCKS;
	plan->repeats = 1;
	plan->warmup = 1;
	plan->tolerance = NAN;
	TEXT_SET(plan->level_name, "level");
	if (ini_file_read(lines, take_entry, draft, plan->sha256, error))
		return -1;
	if (!plan_draft_finish(draft, &line, error))
		return 0;
	return line ? error_prefix(error, "%s:%u: ", lines_name(lines), line) :
		      error_prefix(error, "%s: ", lines_name(lines));
}

int plan_file_read(const char *file, struct plan *plan, struct error *error)
{
	struct lines *lines = lines_open(file, INI_FILE_MAX_LINE, error);
	struct plan_draft *draft;
	int failed;

	if (!lines)
		return -1;
	draft = xcalloc(1, sizeof(*draft));
	failed = read_draft(lines, draft, error);
	if (!failed)
		*plan = draft->plan;
	free(draft);
	lines_close(lines);
	return failed;
}
