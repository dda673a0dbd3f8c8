// SPDX-License-Identifier: GPL-2.0-or-later
#include "gate/verdict_formats.h"
#include "gate/verdict_sections.h"
#include "print/markdown.h"

void verdict_print_markdown_lead(FILE *out, const struct verdict *verdict)
{
	struct document document = {};

	verdict_describe_lead(&document, verdict);
	verdict_describe_terms(&document, verdict);
	markdown_print(out, &document);
}

void verdict_print_markdown(FILE *out, const struct verdict *verdict)
{
	char subject[2 * CONTRACT_TEXT_BYTES];
	struct document document = {};

	markdown_print_title(out, 2, outcome_title(verdict->outcome),
			     verdict_subject(verdict, subject, sizeof(subject)));
	verdict_print_markdown_lead(out, verdict);
	fputs("<details><summary>Causes ruled out, sizing and the 24 questions</summary>\n\n", out);
	verdict_describe_details(&document, verdict);
	markdown_print(out, &document);
	fputs("</details>\n", out);
}
