// SPDX-License-Identifier: GPL-2.0-or-later
#include "gate/verdict_formats.h"
#include "gate/verdict_sections.h"
#include "print/text.h"

enum tone outcome_tone(enum outcome outcome)
{
	static const enum tone tones[] = { TONE_GOOD, TONE_WARNING, TONE_BAD };

	return tones[outcome];
}

void verdict_print_text(FILE *out, const struct verdict *verdict, bool full)
{
	char subject[2 * CONTRACT_TEXT_BYTES] = "  ";
	struct document document = {};

	verdict_subject(verdict, subject + 2, sizeof(subject) - 2);
	text_print_title(out, outcome_tone(verdict->outcome), outcome_title(verdict->outcome),
			 subject);
	fputc('\n', out);
	verdict_describe_lead(&document, verdict);
	verdict_describe_terms(&document, verdict);
	if (full)
		verdict_describe_details(&document, verdict);
	else
		document_paragraph(
			&document,
			"--full or --html FILE adds the causes ruled out and the 24 questions.");
	text_print(out, &document);
	document_release(&document);
}
