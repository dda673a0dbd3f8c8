// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>

#include "gate/verdict_formats.h"
#include "gate/verdict_sections.h"
#include "print/markdown.h"
#include "print/page.h"
#include "print/text.h"
#include "suite/report.h"
#include "suite/summary.h"

void suite_print_text(FILE *out, const struct suite_result *result)
{
	char subject[2 + SUITE_SUBJECT_BYTES] = "  ";
	struct document document = {};

	suite_subject(result, subject + 2, SUITE_SUBJECT_BYTES);
	text_print_title(out, outcome_tone(result->outcome), outcome_title(result->outcome),
			 subject);
	fputc('\n', out);
	suite_describe(&document, result);
	text_print(out, &document);
	document_release(&document);
	for (unsigned int i = 0; i < result->count; i++)
		if (result->point[i].text)
			fprintf(out, "\n[point %s]\n%s", result->point[i].point->name,
				result->point[i].text);
}

void suite_print_json(FILE *out, const struct suite_result *result)
{
	struct json_object *object = json_object_new_object(), *array;

	json_add_text(object, "verdict", outcome_name(result->outcome));
	json_add_text(object, "name", result->suite->name);
	json_add_bool(object, "simulated", suite_is_simulated(result));
	json_add_text(object, "recordings", result->folder);
	array = json_add_array(object, "notes");
	for (unsigned int i = 0; i < result->notes.count; i++)
		json_add_text(array, NULL, result->notes.text[i]);
	array = json_add_array(object, "points");
	for (unsigned int i = 0; i < result->count; i++)
		json_add(array, NULL, json_object_get(result->point[i].json));
	json_print(out, object);
}

static const char *reason_of(const struct point_result *point)
{
	return point->cause.id ?: point->waived.id;
}

static bool is_first_of_its_kind(const struct suite_result *result,
				 const struct point_result *point)
{
	for (const struct point_result *other = result->point; other < point; other++)
		if (other->outcome == point->outcome && !strcmp(reason_of(other), reason_of(point)))
			return false;
	return true;
}

/* One point is unfolded for each reason not to pass. */
static void print_points(FILE *out, const struct suite_result *result, enum outcome outcome)
{
	for (unsigned int i = 0; i < result->count; i++) {
		const struct point_result *point = &result->point[i];

		if (point->outcome != outcome)
			continue;
		page_fold_start(out, outcome != OUTCOME_PASS && is_first_of_its_kind(result, point),
				outcome_mark(outcome), outcome_title(outcome), point->point->name);
		fputs(point->html, out);
		page_fold_end(out);
	}
}

void suite_print_html(FILE *out, const struct suite_result *result)
{
	char subject[SUITE_SUBJECT_BYTES];
	struct document document = {};

	page_start(out, outcome_mark(result->outcome), outcome_title(result->outcome),
		   suite_subject(result, subject, sizeof(subject)));
	suite_describe(&document, result);
	page_print(out, &document);
	suite_print_plots(out, result);
	print_points(out, result, OUTCOME_FAIL);
	print_points(out, result, OUTCOME_CONDITIONAL);
	print_points(out, result, OUTCOME_PASS);
	page_end(out);
}

/* A comment on a pull request has little room, so a point that passes has only its row. */
void suite_print_markdown(FILE *out, const struct suite_result *result)
{
	char subject[SUITE_SUBJECT_BYTES];
	struct document document = {};

	markdown_print_title(out, 2, outcome_title(result->outcome),
			     suite_subject(result, subject, sizeof(subject)));
	suite_describe(&document, result);
	markdown_print(out, &document);
	if (result->outcome == OUTCOME_PASS)
		return;
	fputs("<details><summary>The points that do not pass</summary>\n\n", out);
	for (unsigned int i = 0; i < result->count; i++) {
		const struct point_result *point = &result->point[i];

		if (point->outcome == OUTCOME_PASS)
			continue;
		markdown_print_title(out, 3, outcome_title(point->outcome), point->point->name);
		fputs(point->markdown, out);
	}
	fputs("</details>\n", out);
}

void suite_print_junit(FILE *out, const struct suite_result *result)
{
	fputs(JUNIT_START, out);
	for (unsigned int i = 0; i < result->count; i++)
		fputs(result->point[i].junit, out);
	fputs(JUNIT_END, out);
}
