/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A diagnosis, for people and as JSON. */
#ifndef INSPECT_DIAGNOSIS_REPORT_H
#define INSPECT_DIAGNOSIS_REPORT_H

#include "inspect/diagnosis.h"
#include "print/document.h"
#include "print/json.h"

/* One sentence: the share of the ceiling, the likeliest cause, and its experiment. */
void diagnosis_describe_lead(struct document *document, const struct diagnosis *diagnosis);
/* The rate, each cause, and the host. */
void diagnosis_describe(struct document *document, const struct diagnosis *diagnosis);
void diagnosis_add_json(struct json_object *to, const struct diagnosis *diagnosis);

#endif /* INSPECT_DIAGNOSIS_REPORT_H */
