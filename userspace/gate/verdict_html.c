// SPDX-License-Identifier: GPL-2.0-or-later
#include "gate/verdict_formats.h"
#include "gate/verdict_sections.h"
#include "print/page.h"

enum mark outcome_mark(enum outcome outcome)
{
	static const enum mark marks[] = { MARK_GOOD, MARK_DOUBT, MARK_BAD };

	return marks[outcome];
}

void verdict_print_html_body(FILE *out, const struct verdict *verdict)
{
	struct document document = {};

	verdict_describe_lead(&document, verdict);
	verdict_describe_terms(&document, verdict);
	fputs("<div class=\"beside\">\n", out);
	page_print(out, &document);
	fputs("</div>\n", out);
	verdict_print_plots(out, verdict);
	verdict_describe_details(&document, verdict);
	page_print(out, &document);
}

void verdict_print_html(FILE *out, const struct verdict *verdict)
{
	char subject[2 * CONTRACT_TEXT_BYTES];

	page_start(out, outcome_mark(verdict->outcome), outcome_title(verdict->outcome),
		   verdict_subject(verdict, subject, sizeof(subject)));
	verdict_print_html_body(out, verdict);
	page_end(out);
}
