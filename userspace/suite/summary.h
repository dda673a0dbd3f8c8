/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What opens every report of a suite. */
#ifndef SUITE_SUMMARY_H
#define SUITE_SUMMARY_H

#include "print/document.h"
#include "suite/result.h"

#define SUITE_SUBJECT_BYTES (2 * SUITE_TITLE_BYTES)

/* Whether any point's device is. */
bool suite_is_simulated(const struct suite_result *result);
/* What follows the verdict in the title: the name, and how many points pass. */
char *suite_subject(const struct suite_result *result, char *buffer, size_t size);
/* The causes, what moved and the notes; and then a table with a row for each point. */
void suite_describe(struct document *document, const struct suite_result *result);

#endif /* SUITE_SUMMARY_H */
