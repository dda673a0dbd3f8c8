/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A plan's commands as programs on this machine. */
#ifndef EXPERIMENT_PROGRAMS_H
#define EXPERIMENT_PROGRAMS_H

#include "experiment/plan.h"

/*
 * Like plan_command_expand(). A command that is in quotes as a whole is read without them,
 * unless a program has just that name.
 */
char **programs_expand(const struct plan *plan, const char *text, const struct plan_values *values,
		       struct error *error);
/* Fails unless each program of @plan can be run. @evidence stands for that placeholder. */
int programs_check(const struct plan *plan, const char *evidence, struct error *error);

#endif /* EXPERIMENT_PROGRAMS_H */
