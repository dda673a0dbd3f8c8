/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A comparison as text and as JSON. */
#ifndef COMPARE_COMPARISON_REPORT_H
#define COMPARE_COMPARISON_REPORT_H

#include "compare/comparison.h"
#include "print/document.h"
#include "print/json.h"

void comparison_describe(struct document *document, const struct comparison *comparison);
struct json_object *comparison_to_json(const struct comparison *comparison);

#endif /* COMPARE_COMPARISON_REPORT_H */
