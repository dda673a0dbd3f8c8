/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Inspections, for people and as JSON. */
#ifndef INSPECT_INSPECTION_REPORT_H
#define INSPECT_INSPECTION_REPORT_H

#include "inspect/inspection.h"
#include "print/document.h"
#include "print/json.h"

/* Everything about one device. */
void inspection_describe(struct document *document, const struct inspection *inspection);
/* The same without its heading. */
void inspection_describe_body(struct document *document, const struct inspection *inspection);
/* Such as "root port". */
struct formatted format_function_type(const struct function *function);

/* A field for each finding or note. */
void remarks_describe(struct document *document, const char *label, const struct remarks *remarks);

/* Many devices: one table with a row for each, and then the findings of each. */
void inspection_start_table(struct document *document);
void inspection_describe_row(struct document *document, const struct function *function);
void inspection_describe_briefly(struct document *document, const struct inspection *inspection);

struct json_object *inspection_json(const struct inspection *inspection);

#endif /* INSPECT_INSPECTION_REPORT_H */
