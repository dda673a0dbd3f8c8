/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Records the points of a suite that have a command. Commands run in the suite's folder. */
#ifndef CLI_SUITE_RECORD_H
#define CLI_SUITE_RECORD_H

#include "cli/live.h"
#include "suite/folder.h"

/*
 * Checks that each can be recorded, and then opens the folder for them. @given holds the
 * options of the command line.
 */
int suite_record_start(const struct suite *suite, const struct live_options *given,
		       struct suite_folder *folder, struct error *error);
/* Makes @file, unless the user interrupts it, which is an error. */
int suite_record_point(const struct suite *suite, const struct point *point,
		       const struct live_options *given, const struct suite_folder *folder,
		       const char *file, struct error *error);

#endif /* CLI_SUITE_RECORD_H */
