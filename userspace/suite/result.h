/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a suite keeps of each point's verdict, so that only one recording is held at a time. */
#ifndef SUITE_RESULT_H
#define SUITE_RESULT_H

#include "gate/verdict.h"
#include "pcie/ceiling.h"
#include "print/json.h"
#include "suite/suite.h"

/* One thing to say of a point. The reports gather the points that share its @id. */
struct remark {
	const char *id; /* of a limit or a finding; NULL if there is nothing to say */
	char text[NOTE_BYTES];
};

struct point_result {
	const struct point *point;
	enum outcome outcome;
	bool simulated;
	char build_id[65];

	/* The target that it missed, or else the one that it came closest to missing. */
	const char *figure;
	struct formatted measured, bound;
	char why[NOTE_BYTES]; /* the ids of the findings, and of what moved */
	struct remark cause; /* of a FAIL */
	struct remark waived;
	char note[NOTE_BYTES]; /* the first of its own */
	char next_step[NOTE_BYTES];
	struct baseline baseline;

	/* Its place in a plot. */
	double transfer_bytes, read_share;
	double rate, target_rate;
	struct ceiling_terms link;

	/* Its own reports, which the caller prints. Those that are not wanted are NULL. */
	char *html, *markdown, *junit, *text;
	struct json_object *json;
};

struct suite_result {
	const struct suite *suite;
	const char *folder; /* of the recordings, or NULL if no point has a command */
	struct notes notes;
	enum outcome outcome; /* the worst */
	unsigned int count;
	struct point_result point[];
};

struct suite_result *suite_result_new(const struct suite *suite);
void suite_result_free(struct suite_result *result);
/* Takes in the verdict of the next point, and returns its place. */
struct point_result *suite_result_add(struct suite_result *result, const struct verdict *verdict);

#endif /* SUITE_RESULT_H */
