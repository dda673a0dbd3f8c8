/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The keys of a plan, and how each one's value is read. */
#ifndef EXPERIMENT_PLAN_KEYS_H
#define EXPERIMENT_PLAN_KEYS_H

#include "experiment/plan.h"
#include "os/ini_keys.h"

/* A plan while it is being read. */
struct plan_draft {
	struct plan plan;
	uint64_t version, adds_to_ps;
	char outcome[PLAN_ITEM_BYTES], negative_metric[PLAN_ITEM_BYTES];
	struct plan_list up, down;
	struct ini_seen seen;
	const char *section; /* being read */
};

/* The offsets are in a draft. A required key is needed wherever its section is. */
extern const struct ini_key plan_keys[];

#endif /* EXPERIMENT_PLAN_KEYS_H */
