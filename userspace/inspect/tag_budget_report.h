/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The result of `pcie-gate size`. */
#ifndef INSPECT_TAG_BUDGET_REPORT_H
#define INSPECT_TAG_BUDGET_REPORT_H

#include "inspect/tag_budget.h"
#include "print/document.h"
#include "print/json.h"

void tag_budget_describe(struct document *document, const struct tag_budget *budget);
struct json_object *tag_budget_json(const struct tag_budget *budget);

#endif /* INSPECT_TAG_BUDGET_REPORT_H */
