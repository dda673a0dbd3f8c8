/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the writer and the reader of evidence must agree on. */
#ifndef EVIDENCE_FORMAT_H
#define EVIDENCE_FORMAT_H

#include <json-c/json.h>

#include "base/error.h"
#include "base/format_names.h"
#include "perf_evidence.h"

#define EVIDENCE_VERSION 1

/* Extends @checksum, which starts at 0, by one record: @line without its line ending. */
uint32_t evidence_checksum(uint32_t checksum, const char *line, size_t length);

/* The "path" of a header or config record. */
struct json_object *evidence_path_to_json(const struct perf_evidence_path *path);
int evidence_path_from_json(struct json_object *array, struct perf_evidence_path *path,
			    struct error *error);

/* Whether two paths would be recorded alike. */
bool evidence_path_equal(const struct perf_evidence_path *a, const struct perf_evidence_path *b);

/* Reads the whole number at @key, which must be there and at most @max. */
int evidence_get_number(struct json_object *object, const char *key, uint64_t max, uint64_t *value,
			struct error *error);
/* The string at @key, or NULL if there is none. */
const char *evidence_get_string(struct json_object *object, const char *key);

#endif /* EVIDENCE_FORMAT_H */
