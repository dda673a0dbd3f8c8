/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The result of `pcie-gate size`. */
#ifndef REPORT_TAG_BUDGET_H
#define REPORT_TAG_BUDGET_H

#include "document.h"
#include "gate/tag_budget.h"
#include "json.h"

void tag_budget_describe(struct document *document, const struct tag_budget *budget);
struct json_object *tag_budget_json(const struct tag_budget *budget);

#endif /* REPORT_TAG_BUDGET_H */
