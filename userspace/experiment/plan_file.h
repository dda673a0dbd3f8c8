/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads an experiment's plan. It runs nothing, and looks at no other file. */
#ifndef EXPERIMENT_PLAN_FILE_H
#define EXPERIMENT_PLAN_FILE_H

#include <stdio.h>

#include "experiment/plan.h"

/* @file may be "-". An error names the file, the line and the fix. */
int plan_file_read(const char *file, struct plan *plan, struct error *error);
int plan_text_read(const char *text, struct plan *plan, struct error *error);
/* Prints a commented plan to start from. */
void plan_template_print(FILE *out);

#endif /* EXPERIMENT_PLAN_FILE_H */
