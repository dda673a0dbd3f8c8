/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Spares json-c the parsing of a line that differs from the one before it only in its
 * whole numbers, as snapshots do: those are put into the object that it already made.
 */
#ifndef EVIDENCE_JSON_SHAPE_H
#define EVIDENCE_JSON_SHAPE_H

#include <json-c/json.h>

#include "base/util.h"

#define JSON_SHAPE_MAX_NUMBERS 256

/* All zeros is no shape. */
struct json_shape {
	const char *text; /* owned by the object; NULL if there is no shape */
	uint64_t misses; /* in a row */
	unsigned int count;
	struct {
		struct json_object *object;
		size_t start, end; /* in the text */
	} number[JSON_SHAPE_MAX_NUMBERS];
};

/* @object was parsed from @line. It must be left alone for as long as it is the shape's. */
void json_shape_learn(struct json_shape *shape, struct json_object *object, const char *line);
/*
 * Makes that object what parsing @line would give. Or returns false, and forgets the
 * object, whose numbers are then spoilt.
 */
bool json_shape_refill(struct json_shape *shape, const char *line);

#endif /* EVIDENCE_JSON_SHAPE_H */
