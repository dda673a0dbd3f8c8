/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A comparison as text and as JSON. */
#ifndef REPORT_COMPARISON_H
#define REPORT_COMPARISON_H

#include "document.h"
#include "gate/comparison.h"
#include "json.h"

void comparison_describe(struct document *document, const struct comparison *comparison);
struct json_object *comparison_to_json(const struct comparison *comparison);

#endif /* REPORT_COMPARISON_H */
