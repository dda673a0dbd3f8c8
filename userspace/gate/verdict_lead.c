// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "base/date.h"
#include "gate/verdict_sections.h"

char *verdict_subject(const struct verdict *verdict, char *buffer, size_t size)
{
	const struct run *run = &verdict->run;

	if (!run->seen.recording->path.count && verdict->judging.benchmark)
		return text_set(buffer, size, "%s",
				*run->contract->name ? run->contract->name :
						       "a benchmark's figures");
	return text_set(buffer, size, "%s%s%s%s", run->contract->name,
			*run->contract->name ? " on " : "",
			address_format(run_device(run)->address).text,
			run->seen.recording->facts.simulated ? " (simulated device)" : "");
}

enum mark verdict_miss_mark(const struct verdict *verdict)
{
	return verdict->findings[FINDING_TARGET_MISSED].waived ? MARK_DOUBT : MARK_BAD;
}

static void describe_limits(struct document *document, const struct verdict *verdict)
{
	const struct attribution *attribution = &verdict->attribution;
	bool missed = verdict->run.status == TARGET_MISSED;
	const char *first = missed ? "Cause" : "Limit";

	for (unsigned int i = 0; i < attribution->count; i++) {
		document_field(document, i ? "Also" : first, "%s: %s",
			       limit_name(attribution->named[i]),
			       verdict->causes[attribution->named[i]].why);
		document_mark(document, missed ? verdict_miss_mark(verdict) : MARK_NONE);
	}
}

static void describe_suspects(struct document *document, const struct suspects *suspects)
{
	for (unsigned int i = 0; i < suspects->count; i++)
		document_field(document, "Suspect", "%s: %s To test it, %s.", suspects->item[i].id,
			       suspects->item[i].evidence, suspects->item[i].experiment);
}

static void describe_findings(struct document *document, const struct verdict *verdict,
			      enum finding from, enum finding to, const char *label)
{
	for (enum finding finding = from; finding < to; finding++) {
		const struct finding_state *state = &verdict->findings[finding];

		if (!state->raised)
			continue;
		document_field(document, state->waived ? "Waived" : label, "%s: %s",
			       finding_name(finding), state->text);
		document_mark(document, state->waived ? MARK_DOUBT : MARK_BAD);
	}
}

static enum mark mark_of(enum target_status status)
{
	if (status == TARGET_MET)
		return MARK_GOOD;
	return status == TARGET_MISSED ? MARK_BAD : MARK_DOUBT;
}

static const char *describe_value(const struct target_result *result, char *buffer, size_t size)
{
	enum figure_id figure = result->target.figure;
	const struct rate *rate = &result->rate;

	text_set(buffer, size, "%s", figure_format(figure, rate->mean).text);
	if (rate->high > 0)
		text_add(buffer, size, " (95%%: %s to %s)", figure_format(figure, rate->low).text,
			 figure_format(figure, rate->high).text);
	return buffer;
}

static void describe_targets(struct document *document, const struct run *run)
{
	static const char *const words[] = { "not judged", "met", "not shown", "not kept up",
					     "missed" };
	char value[NOTE_BYTES];

	describe_value(run->targets, value, sizeof(value));
	if (!run->contract->rate_is_implied)
		TEXT_ADD(value, "; target %s", format_rate(run->targets[0].target.bound).text);
	document_field(document, "Rate", "%s%s", value,
		       run->contract->basis == BASIS_USEFUL ? " of useful bytes" : "");
	if (!run->contract->rate_is_implied)
		document_mark(document, mark_of(run_target_status(run, run->targets)));
	for (unsigned int i = 1; i < run->target_count; i++) {
		const struct target_result *result = &run->targets[i];
		const struct target *target = &result->target;

		if (!target->key)
			continue;
		document_field(document, "Target", "%s %s: %s; at %s %s", target->key,
			       words[result->status], describe_value(result, value, sizeof(value)),
			       target->sense == AT_LEAST ? "least" : "most",
			       figure_format(target->figure, target->bound).text);
		document_mark(document, mark_of(result->status));
	}
}

static void describe_figures(struct document *document, const struct benchmark *benchmark)
{
	double least = INFINITY, most = 0;
	char what[64] = "";

	if (!benchmark)
		return;
	for (size_t i = 0; i < benchmark->count; i++) {
		least = fmin(least, benchmark->rate[i]);
		most = fmax(most, benchmark->rate[i]);
	}
	if (benchmark->direction)
		TEXT_ADD(what, "; direction %s", direction_name(benchmark->direction));
	if (benchmark->transfer_bytes)
		TEXT_ADD(what, "; transfers of %s",
			 format_size((double)benchmark->transfer_bytes).text);
	document_field(document, "Figures", "%zu, from %s to %s%s", benchmark->count,
		       format_rate(least).text, format_rate(most).text, what);
}

static void describe_baseline(struct document *document, const struct baseline *baseline)
{
	struct formatted rate = format_rate(baseline->rate);

	if (!baseline->given)
		return;
	if (isnan(baseline->change)) {
		document_field(document, "Baseline", "%s; this run cannot be compared with it",
			       rate.text);
		return;
	}
	document_field(document, "Baseline", "%s; the rate %s by %s (noise %s)%s", rate.text,
		       baseline->change < 0 ? "fell" : "rose",
		       format_percent(fabs(baseline->change)).text,
		       format_percent(baseline->noise).text,
		       baseline->moved_count ? "" : ", and no term was seen to move");
	document_mark(document, baseline->regressed ? MARK_BAD : MARK_NONE);
	for (unsigned int i = 0; i < baseline->moved_count; i++) {
		const struct moved_term *term = &baseline->moved[i];

		document_field(document, "Moved", "%s: from %s to %s", limit_name(term->limit),
			       term->was, term->now);
		document_mark(document, MARK_DIFFERS);
	}
}

static void describe_tags(struct document *document, const struct run *run)
{
	const struct derivation *derivation = &run->derivation;
	const struct measurement *m = &run->seen.measurement;
	char margin[64] = "";

	if (!run->seen.measured || !derivation->tags.applies)
		return;
	if (derivation->tag_margin >= 0)
		TEXT_SET(margin, " (margin %s)", format_percent(derivation->tag_margin).text);
	document_field(document, "Tags", "%s needed, %s usable%s; %s in use on average",
		       format_number(known(derivation->tags.required)).text,
		       format_number(m->usable_tags).text, margin,
		       format_number(m->occupancy_mean).text);
}

static void describe_left_out(struct document *document, const struct observation *seen)
{
	const struct span *start = &seen->steadiness.start, *end = &seen->steadiness.end;

	if (!(SPAN(start, CYCLES) + SPAN(end, CYCLES) > 0))
		return;
	document_field(document, "Left out",
		       "%s and %s at the start, %s and %s at the end, where work was lacking",
		       format_time(SPAN(start, CYCLES) / seen->clock_hz).text,
		       format_size(span_payload_bytes(start)).text,
		       format_time(SPAN(end, CYCLES) / seen->clock_hz).text,
		       format_size(span_payload_bytes(end)).text);
}

static void describe_causes_with(struct document *document, const struct verdict *verdict,
				 enum cause_status status, const char *label, const char *verb)
{
	char names[NOTE_BYTES] = "";

	for (enum limit limit = LIMIT_NONE + 1; limit < LIMIT_UNEXPLAINED; limit++)
		if (verdict->causes[limit].status == status)
			TEXT_JOIN(names, ", ", "%s", limit_name(limit));
	if (*names && verdict->attribution.count && !verdict->judging.benchmark)
		document_field(document, label, "%s %s", verb, names);
}

static void describe_waivers(struct document *document, const struct verdict *verdict)
{
	for (unsigned int i = 0; i < verdict->run.contract->waiver_count; i++) {
		const struct waiver_state *state = &verdict->waivers[i];
		const struct waiver *waiver = state->waiver;

		if (state->status == WAIVER_APPLIED)
			document_field(document, "Waiver", "%s: %s (%s, until %s)", waiver->id,
				       waiver->traded, waiver->owner,
				       date_format(waiver->expires).text);
		else if (state->status == WAIVER_VOID)
			document_field(document, "Waiver", "%s is void: %s", waiver->id,
				       state->why);
	}
}

void verdict_describe_lead(struct document *document, const struct verdict *verdict)
{
	const struct run *run = &verdict->run;

	/* The findings that come before a miss are the cause, whatever limits the run. */
	describe_findings(document, verdict, 0, FINDING_TARGET_MISSED, "Cause");
	describe_limits(document, verdict);
	describe_suspects(document, &verdict->suspects);
	document_field(document, "Next", "%s", verdict->next_step);
	describe_targets(document, run);
	describe_figures(document, verdict->judging.benchmark);
	describe_baseline(document, &verdict->baseline);
	describe_left_out(document, &run->seen);
	describe_tags(document, run);
	describe_findings(document, verdict, FINDING_TARGET_MISSED, FINDING_COUNT, "Finding");
	describe_waivers(document, verdict);
	/* What would raise the rate may well add to the latency. */
	if (!verdict->miss.leading || verdict->miss.leading->target.figure != FIGURE_LATENCY)
		describe_causes_with(document, verdict, CAUSE_WOULD_HELP, "Would help", "relaxing");
	describe_causes_with(document, verdict, CAUSE_POSSIBLE, "Open", "cannot rule out");
	if (verdict->judging.sweep)
		document_field(document, "Sweep", "%s", verdict->saturation.summary);
	for (unsigned int i = 0; i < run->seen.remarks.count; i++)
		document_field(document, "Note", "%s", run->seen.remarks.text[i]);
}
