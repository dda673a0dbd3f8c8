/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gets what check judges: the contract, a recording from a file or made now, and a sweep. */
#ifndef CLI_CHECK_INPUT_H
#define CLI_CHECK_INPUT_H

#include "cli/live.h"
#include "gate/sweep.h"

struct check_sources {
	const char *contract, *evidence, *sweep;
	struct live_options live;
	char *const *command;
	struct time_range range;
};

struct check_input {
	struct contract contract;
	struct recording *recording;
	struct sweep sweep;
};

/* Whether they hold anything that only a live recording uses. */
bool check_sources_are_live(const struct check_sources *sources);
/* Whether they give a run beside any sweep. */
bool check_sources_have_run(const struct check_sources *sources);
/* @input starts as all zeros. */
int check_input_load(const struct check_sources *sources, struct check_input *input,
		     struct error *error);

#endif /* CLI_CHECK_INPUT_H */
