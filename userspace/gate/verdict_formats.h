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

/* For a report on several verdicts: a page without its title, and Markdown's opening part. */
void verdict_print_html_body(FILE *out, const struct verdict *verdict);
void verdict_print_markdown_lead(FILE *out, const struct verdict *verdict);
/* Goes between these two. @point, if not NULL, names it and sets its cases apart from others'. */
void verdict_print_junit_suite(FILE *out, const struct verdict *verdict, const char *point);
#define JUNIT_START "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
#define JUNIT_END "</testsuites>\n"

#endif /* GATE_VERDICT_FORMATS_H */
