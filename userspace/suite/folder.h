/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The folder that keeps one run of a suite, with a recording for each point. Until the run is
 * finished it also holds a file that says what is being recorded, and only the same again may
 * resume it. So no recording of an earlier build or contract can stand in for a new one.
 */
#ifndef SUITE_FOLDER_H
#define SUITE_FOLDER_H

#include "suite/suite.h"

#define SUITE_UNFINISHED "pcie-gate.unfinished"

struct suite_folder {
	char name[PATH_MAX];
	int lock;
};

/*
 * Makes the folder @name, or resumes it if it is unfinished with the same @fingerprint. With no
 * @name it does that in NAME.results, for the suite NAME.ini, whose folders are numbered.
 */
int suite_folder_open(const struct suite *suite, const char *name, const char *fingerprint,
		      struct suite_folder *folder, struct error *error);
/* Says that every point is recorded and judged, so that the next run starts afresh. */
int suite_folder_finish(struct suite_folder *folder, struct error *error);

/* The file in @folder that is for @point. Returns @file. */
char *suite_folder_file(const char *folder, const struct point *point, char file[PATH_MAX]);
/* A new name under which to record it. Returns @partial. */
char *suite_folder_partial(const struct suite_folder *folder, const struct point *point,
			   char partial[PATH_MAX]);
/* Gives a recording that ran to its end the name @file. */
int suite_folder_keep(const char *partial, const char *file, struct error *error);

#endif /* SUITE_FOLDER_H */
