/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What can be checked and worked out only when all of a plan has been read. */
#ifndef EXPERIMENT_PLAN_CHECKS_H
#define EXPERIMENT_PLAN_CHECKS_H

#include "experiment/plan.h"
#include "os/ini_keys.h"

/* A plan while it is being read. */
struct plan_draft {
	struct plan plan;
	uint64_t version, adds_to_ps;
	char outcome[PLAN_ITEM_BYTES], negative_metric[PLAN_ITEM_BYTES];
	struct plan_list up, down;
	struct ini_form form;
};

/* Completes the draft's plan. After an error, *@line is the one at fault, or 0. */
int plan_draft_finish(struct plan_draft *draft, unsigned int *line, struct error *error);

#endif /* EXPERIMENT_PLAN_CHECKS_H */
