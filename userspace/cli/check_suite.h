/* SPDX-License-Identifier: GPL-2.0-or-later */
/* check --suite: records and judges each point in turn, and writes one set of reports. */
#ifndef CLI_CHECK_SUITE_H
#define CLI_CHECK_SUITE_H

#include "cli/check_input.h"

/* @given is the command line, whose evidence, baseline and output are folders here. */
int check_suite(const char *file, const struct check_sources *given, struct judging judging,
		const struct reports *reports, enum outcome *outcome, struct error *error);

#endif /* CLI_CHECK_SUITE_H */
