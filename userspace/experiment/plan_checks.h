/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What can be checked and worked out only when all of a plan has been read. */
#ifndef EXPERIMENT_PLAN_CHECKS_H
#define EXPERIMENT_PLAN_CHECKS_H

#include "experiment/plan_keys.h"

/* Completes the draft's plan. After an error, *@line is the one at fault, or 0. */
int plan_draft_finish(struct plan_draft *draft, unsigned int *line, struct error *error);

#endif /* EXPERIMENT_PLAN_CHECKS_H */
