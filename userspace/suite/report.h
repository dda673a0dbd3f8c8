/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A suite's result in each of its formats: one verdict and one table, and then the points. */
#ifndef SUITE_REPORT_H
#define SUITE_REPORT_H

#include "suite/result.h"

/* Each needs the points' own reports in its format. Text has those that it is given. */
void suite_print_text(FILE *out, const struct suite_result *result);
void suite_print_json(FILE *out, const struct suite_result *result);
void suite_print_html(FILE *out, const struct suite_result *result);
void suite_print_markdown(FILE *out, const struct suite_result *result);
void suite_print_junit(FILE *out, const struct suite_result *result);

/* plots.c: rate against transfer size, for each share of reads and each link. */
void suite_print_plots(FILE *out, const struct suite_result *result);

#endif /* SUITE_REPORT_H */
