/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A verdict in each of its formats. */
#ifndef GATE_VERDICT_FORMATS_H
#define GATE_VERDICT_FORMATS_H

#include <stdio.h>

#include "gate/verdict.h"
#include "print/json.h"

/* One screen, unless @full. */
void verdict_print_text(FILE *out, const struct verdict *verdict, bool full);
/* What verdict_print_json() prints, added to @result. */
void verdict_add_json(struct json_object *result, const struct verdict *verdict);
void verdict_print_json(FILE *out, const struct verdict *verdict);
void verdict_print_html(FILE *out, const struct verdict *verdict);
void verdict_print_markdown(FILE *out, const struct verdict *verdict);
void verdict_print_junit(FILE *out, const struct verdict *verdict);

#endif /* GATE_VERDICT_FORMATS_H */
