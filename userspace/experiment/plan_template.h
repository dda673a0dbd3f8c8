/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A commented plan to start from. */
#ifndef EXPERIMENT_PLAN_TEMPLATE_H
#define EXPERIMENT_PLAN_TEMPLATE_H

#include <stdio.h>

void plan_template_print(FILE *out);

#endif /* EXPERIMENT_PLAN_TEMPLATE_H */
