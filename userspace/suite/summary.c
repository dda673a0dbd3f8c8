// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "gate/verdict_sections.h"
#include "suite/summary.h"

bool suite_is_simulated(const struct suite_result *result)
{
	for (unsigned int i = 0; i < result->count; i++)
		if (result->point[i].simulated)
			return true;
	return false;
}

char *suite_subject(const struct suite_result *result, char *buffer, size_t size)
{
	static const char *const verbs[][2] = {
		[OUTCOME_PASS] = { "passes", "pass" },
		[OUTCOME_CONDITIONAL] = { "needs a waiver", "need a waiver" },
		[OUTCOME_FAIL] = { "fails", "fail" },
	};
	const struct suite *suite = result->suite;
	unsigned int worst = 0;

	for (unsigned int i = 0; i < result->count; i++)
		worst += result->point[i].outcome == result->outcome;
	text_set_printable(buffer, size / 2, *suite->name ? suite->name : basename(suite->file));
	return text_add(buffer, size, ": %u of %u %s %s%s", worst, result->count,
			result->count > 1 ? "points" : "point", verbs[result->outcome][worst > 1],
			suite_is_simulated(result) ? " (simulated device)" : "");
}

/* Points that have something in common. The first of them speaks for all. */
struct group {
	const struct point_result *first;
	unsigned int count;
};

static void group_add(struct group *group, const struct point_result *point)
{
	if (!group->count++)
		group->first = point;
}

static void describe_group(struct document *document, const char *label, const char *id,
			   struct group group, const char *text)
{
	const char *name = group.first->point->name;

	if (group.count > 1)
		document_field(document, label, "%s at %u points; at %s, %s", id, group.count, name,
			       text);
	else
		document_field(document, label, "%s at %s: %s", id, name, text);
}

static const struct remark *remark_of(const struct point_result *point, bool waived)
{
	return waived ? &point->waived : &point->cause;
}

/* One field for each id, in the order in which they first come. */
static void describe_remarks(struct document *document, const struct suite_result *result,
			     bool waived)
{
	struct group groups[LIMIT_COUNT + FINDING_COUNT] = {};

	for (unsigned int i = 0; i < result->count; i++) {
		const char *id = remark_of(&result->point[i], waived)->id;
		struct group *group = groups;

		if (!id)
			continue;
		while (group->count && strcmp(remark_of(group->first, waived)->id, id))
			group++;
		group_add(group, &result->point[i]);
	}
	for (size_t i = 0; i < ARRAY_SIZE(groups) && groups[i].count; i++) {
		const struct remark *remark = remark_of(groups[i].first, waived);

		describe_group(document, waived ? "Waived" : "Cause", remark->id, groups[i],
			       remark->text);
		document_mark(document, waived ? MARK_DOUBT : MARK_BAD);
		if (!waived)
			document_field(document, "Next", "%s", groups[i].first->next_step);
	}
}

static const struct moved_term *find_moved(const struct point_result *point, enum limit limit)
{
	for (unsigned int i = 0; i < point->baseline.moved_count; i++)
		if (point->baseline.moved[i].limit == limit)
			return &point->baseline.moved[i];
	return NULL;
}

static void describe_moved(struct document *document, const struct suite_result *result,
			   enum limit limit)
{
	const struct moved_term *term;
	struct group group = {};
	char text[NOTE_BYTES];

	for (unsigned int i = 0; i < result->count; i++)
		if (find_moved(&result->point[i], limit))
			group_add(&group, &result->point[i]);
	if (!group.count)
		return;
	term = find_moved(group.first, limit);
	describe_group(document, "Moved", limit_name(limit), group,
		       TEXT_SET(text, "from %s to %s", term->was, term->now));
	document_mark(document, MARK_DIFFERS);
}

/* A point that passes has no other place in a short report to say what was odd. */
static void describe_notes(struct document *document, const struct suite_result *result)
{
	struct group group = {};

	for (unsigned int i = 0; i < result->notes.count; i++)
		document_field(document, "Note", "%s", result->notes.text[i]);
	for (unsigned int i = 0; i < result->count; i++)
		if (*result->point[i].note)
			group_add(&group, &result->point[i]);
	if (group.count)
		document_field(document, "Note", "at %s, %s", group.first->point->name,
			       group.first->note);
	if (group.count > 1)
		document_field(document, "Note",
			       "%u points have notes; --full and --html give them", group.count);
}

static void describe_change(struct document *document, const struct baseline *baseline)
{
	if (baseline->given)
		document_cell(document, "%s%s", baseline->change >= 0.00005 ? "+" : "",
			      format_percent(baseline->change).text);
	else
		document_cell(document, "-");
}

static void describe_points(struct document *document, const struct suite_result *result)
{
	static const char *const verdicts[] = { "PASS", "CONDITIONAL", "FAIL" };
	bool compared = false;
	char titles[96];

	for (unsigned int i = 0; i < result->count; i++)
		compared = compared || result->point[i].baseline.given;
	document_table(document, TEXT_SET(titles, "point|verdict|figure|>measured|>target%s|why",
					  compared ? "|>change" : ""));
	for (unsigned int i = 0; i < result->count; i++) {
		const struct point_result *point = &result->point[i];

		document_cell(document, "%s", point->point->name);
		document_cell(document, "%s", verdicts[point->outcome]);
		document_cell(document, "%s", point->figure);
		document_cell(document, "%s", point->measured.text);
		document_cell(document, "%s", point->bound.text);
		if (compared)
			describe_change(document, &point->baseline);
		document_cell(document, "%s", point->why);
		document_mark(document, outcome_mark(point->outcome));
	}
}

void suite_describe(struct document *document, const struct suite_result *result)
{
	describe_remarks(document, result, false);
	describe_remarks(document, result, true);
	for (enum limit limit = LIMIT_NONE + 1; limit < LIMIT_COUNT; limit++)
		describe_moved(document, result, limit);
	describe_notes(document, result);
	describe_points(document, result);
	if (result->folder)
		document_paragraph(document, "The recordings are in the folder %s.",
				   result->folder);
}
