// SPDX-License-Identifier: GPL-2.0-or-later
/* One test case for the verdict, one for each finding raised, and one for each question. */
#include "gate/checklist.h"
#include "gate/verdict_formats.h"
#include "gate/verdict_sections.h"
#include "print/markup.h"

enum result {
	PASSED,
	FAILED,
	SKIPPED
};

struct test_case {
	const char *group;
	char name[128];
	enum result result;
	char message[ANSWER_BYTES + NOTE_BYTES];
};

struct suite {
	unsigned int count;
	struct test_case test[1 + FINDING_COUNT + QUESTION_COUNT];
};

static struct test_case *add_case(struct suite *suite, const char *group, enum result result)
{
	struct test_case *test = &suite->test[suite->count++];

	test->group = group;
	test->result = result;
	return test;
}

static void add_verdict(struct suite *suite, const struct verdict *verdict)
{
	enum limit limit = attribution_limit(&verdict->attribution);
	struct test_case *test =
		add_case(suite, "verdict", verdict->outcome == OUTCOME_FAIL ? FAILED : PASSED);

	TEXT_SET(test->name, "verdict");
	TEXT_SET(test->message, "%s at %s", outcome_title(verdict->outcome),
		 format_rate(run_rate(&verdict->run)->mean).text);
	if (limit)
		TEXT_ADD(test->message, "; limit %s: %s", limit_name(limit),
			 verdict->causes[limit].why);
	TEXT_ADD(test->message, "; next: %s", verdict->next_step);
	for (unsigned int i = 0; i < verdict->run.seen.remarks.count; i++)
		TEXT_ADD(test->message, "; %s", verdict->run.seen.remarks.text[i]);
}

static void add_findings(struct suite *suite, const struct verdict *verdict)
{
	for (enum finding finding = 0; finding < FINDING_COUNT; finding++) {
		const struct finding_state *state = &verdict->findings[finding];
		struct test_case *test;

		if (!state->raised)
			continue;
		test = add_case(suite, "finding", state->waived ? SKIPPED : FAILED);
		TEXT_SET(test->name, "%s", finding_name(finding));
		TEXT_SET(test->message, "%s%s", state->waived ? "waived: " : "", state->text);
	}
}

static void add_questions(struct suite *suite, const struct verdict *verdict)
{
	bool waived = verdict->findings[FINDING_MISSING_EVIDENCE].waived;

	for (unsigned int number = 1; number <= QUESTION_COUNT; number++) {
		const struct question *question = &verdict->questions[number - 1];
		bool unanswered = question->source == SOURCE_MISSING ||
				  question->source == SOURCE_NOT_APPLICABLE;
		struct test_case *test =
			add_case(suite, "question_answered", unanswered ? SKIPPED : PASSED);

		if (checklist_lacks(verdict, number) && !waived)
			test->result = FAILED;
		TEXT_SET(test->name, "%02u %s", number, question->text);
		TEXT_SET(test->message, "%s: %s", source_name(question->source), question->answer);
	}
}

static unsigned int count_results(const struct suite *suite, enum result result)
{
	unsigned int count = 0;

	for (unsigned int i = 0; i < suite->count; i++)
		count += suite->test[i].result == result;
	return count;
}

static void print_case(FILE *out, const struct test_case *test, const char *point)
{
	static const char *const opening[] = { "<system-out>", "<failure message=\"",
					       "<skipped message=\"" };

	fputs("  <testcase classname=\"pcie-gate.", out);
	if (point)
		markup_print_text(out, "%s.", point);
	fprintf(out, "%s\" name=\"", test->group);
	markup_print_text(out, "%s", test->name);
	fprintf(out, "\">%s", opening[test->result]);
	markup_print_text(out, "%s", test->message);
	fprintf(out, "%s</testcase>\n", test->result == PASSED ? "</system-out>" : "\"/>");
}

void verdict_print_junit_suite(FILE *out, const struct verdict *verdict, const char *point)
{
	char subject[2 * CONTRACT_TEXT_BYTES];
	struct suite suite = {};

	add_verdict(&suite, verdict);
	add_findings(&suite, verdict);
	add_questions(&suite, verdict);
	fputs(" <testsuite name=\"", out);
	markup_print_text(out, "%s", point ?: verdict_subject(verdict, subject, sizeof(subject)));
	fprintf(out, "\" tests=\"%u\" failures=\"%u\" errors=\"0\" skipped=\"%u\">\n", suite.count,
		count_results(&suite, FAILED), count_results(&suite, SKIPPED));
	for (unsigned int i = 0; i < suite.count; i++)
		print_case(out, &suite.test[i], point);
	fputs(" </testsuite>\n", out);
}

void verdict_print_junit(FILE *out, const struct verdict *verdict)
{
	fputs(JUNIT_START, out);
	verdict_print_junit_suite(out, verdict, NULL);
	fputs(JUNIT_END, out);
}
