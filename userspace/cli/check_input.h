/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One check: gets the contract, a recording (saved or made now), a sweep and a baseline; judges. */
#ifndef CLI_CHECK_INPUT_H
#define CLI_CHECK_INPUT_H

#include "cli/live.h"
#include "cli/reports.h"
#include "gate/verdict.h"

struct check_sources {
	const char *contract, *evidence, *sweep, *baseline;
	struct live_options live;
	char *const *command;
	struct time_range range;
};

struct check_input {
	struct contract contract;
	struct recording *recording;
	struct sweep sweep;
	struct recording *old_recording;
	struct run old; /* the baseline, if there is that recording */
};

/* Whether they hold anything that only a live recording uses. */
bool check_sources_are_live(const struct check_sources *sources);
/* Whether they give a run beside any sweep. */
bool check_sources_have_run(const struct check_sources *sources);
/* Fails if a report would take the place of one of their files, or two are standard input. */
int check_sources_protect(const struct check_sources *sources, const struct reports *reports,
			  struct error *error);

/*
 * Loads @input, which starts as all zeros, and reaches the verdict, which points into it. Of
 * @judging, the caller gives what does not come from @sources. Release @input in either case.
 */
int check_input_judge(const struct check_sources *sources, struct judging judging,
		      struct check_input *input, struct verdict *verdict, struct error *error);
void check_input_release(struct check_input *input);

#endif /* CLI_CHECK_INPUT_H */
