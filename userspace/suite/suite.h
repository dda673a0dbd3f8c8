/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A product's operating points, each with its contract and its run.
 * Documentation/formats/suite.rst describes the file.
 */
#ifndef SUITE_SUITE_H
#define SUITE_SUITE_H

#include <limits.h>

#include "base/error.h"

#define SUITE_VERSION 1
#define SUITE_MAX_POINTS 1000
#define SUITE_TITLE_BYTES 1024
#define POINT_NAME_BYTES 101

/* What is not given is NULL or 0. Files are named as from the current folder. */
struct point {
	char name[POINT_NAME_BYTES];
	char stem[POINT_NAME_BYTES]; /* of its recording's file; no two points share one */
	unsigned int line;
	char *contract, *evidence, *sweep, *baseline;
	/* To record it, in place of @evidence: */
	char **command, **probe;
	char *device;
	uint64_t duration_ps;
};

struct suite {
	const char *file;
	char folder[PATH_MAX]; /* that holds the file */
	uint64_t version; /* of the format; 0 if not given */
	char name[SUITE_TITLE_BYTES];
	unsigned int count;
	struct point point[SUITE_MAX_POINTS];
};

/* It opens no other file. Returns NULL with an error. The suite points to @file. */
struct suite *suite_read(const char *file, struct error *error);
void suite_free(struct suite *suite);
/* Puts the file, the line and the name of @point before the error, and returns -1. */
int suite_blame(const struct suite *suite, const struct point *point, struct error *error);

#endif /* SUITE_SUITE_H */
