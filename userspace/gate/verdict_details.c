// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>

#include "base/date.h"
#include "gate/checklist.h"
#include "gate/verdict_sections.h"
#include "gate/waivers.h"
#include "pcie/sensitivity.h"

#define CELL(document, formatted) document_cell(document, "%s", (formatted).text)

static const char *or_unknown(const char *text)
{
	return text && *text ? text : "unknown";
}

static bool has_status(const struct verdict *verdict, enum limit limit, enum cause_status status)
{
	return verdict->causes[limit].status == status &&
	       (limit != LIMIT_UNEXPLAINED || status == CAUSE_NAMED);
}

static void describe_causes_with(struct document *document, const struct verdict *verdict,
				 enum cause_status status, enum mark mark)
{
	for (enum limit limit = LIMIT_NONE + 1; limit < LIMIT_COUNT; limit++) {
		if (!has_status(verdict, limit, status))
			continue;
		document_cell(document, "%s", limit_name(limit));
		document_cell(document, "%s", cause_status_name(status));
		document_cell(document, "%s", verdict->causes[limit].why);
		document_mark(document, mark);
	}
}

/* Every run has a limit. It is at fault only if the run falls short. */
void verdict_describe_causes(struct document *document, const struct verdict *verdict)
{
	bool missed = verdict->run.status == TARGET_MISSED;
	unsigned int ruled_out = 0;

	if (!verdict->attribution.count)
		return;
	document_heading(document, missed ? "Causes" : "What limits the run");
	document_table(document, "limit|status|why");
	describe_causes_with(document, verdict, CAUSE_NAMED,
			     missed ? verdict_miss_mark(verdict) : MARK_NONE);
	describe_causes_with(document, verdict, CAUSE_WOULD_HELP, MARK_NONE);
	if (verdict->judging.benchmark) {
		document_paragraph(document, "With no counter block, no limit can be ruled out.");
		return;
	}
	describe_causes_with(document, verdict, CAUSE_POSSIBLE, missed ? MARK_DOUBT : MARK_NONE);
	document_paragraph(document, "To confirm the limit, %s.",
			   verdict->causes[attribution_limit(&verdict->attribution)].experiment);
	for (enum limit limit = LIMIT_NONE + 1; limit < LIMIT_COUNT; limit++)
		ruled_out += has_status(verdict, limit, CAUSE_RULED_OUT);
	if (!ruled_out)
		return;
	document_heading(document, "Limits ruled out (%u)", ruled_out);
	document_table(document, "limit|status|why");
	describe_causes_with(document, verdict, CAUSE_RULED_OUT, MARK_GOOD);
}

void verdict_describe_resources(struct document *document, const struct verdict *verdict)
{
	if (!verdict->run.seen.measured)
		return;
	document_heading(document, "Resources");
	document_table(document, "resource|>utilisation|>saturation|>errors|which are");
	for (size_t i = 0; i < RESOURCE_COUNT; i++) {
		const struct resource *resource = &verdict->resources[i];

		document_cell(document, "%s", resource->name);
		CELL(document, format_percent(resource->utilisation));
		CELL(document, format_percent(resource->saturation));
		CELL(document, format_number(resource->errors));
		document_cell(document, "%s", resource->meaning);
	}
	document_heading(document, "Efficiency");
	document_table(document, "ratio|>value|>numerator|>denominator|which is");
	for (size_t i = 0; i < EFFICIENCY_COUNT; i++) {
		const struct efficiency *entry = &verdict->efficiency[i];

		document_cell(document, "%s", entry->name);
		CELL(document, format_number(entry->value));
		CELL(document, format_size(round(entry->numerator_bytes)));
		CELL(document, format_size(round(entry->denominator_bytes)));
		document_cell(document, "%s", entry->meaning);
	}
}

static void describe_cycles(struct document *document, const char *name,
			    const struct direction *direction, bool reads)
{
	if (!direction->active)
		return;
	document_cell(document, "%s", name);
	CELL(document, format_percent(direction->issuing));
	for (enum stall stall = 0; stall < STALL_COUNT; stall++)
		if (reads || (stall != STALL_NO_TAG && stall != STALL_NO_BUFFER))
			CELL(document, format_percent(direction->stall[stall]));
		else
			document_cell(document, "-");
}

void verdict_describe_stalls(struct document *document, const struct verdict *verdict)
{
	const struct measurement *m = &verdict->run.seen.measurement;
	char titles[128] = "cycles|>issuing";

	if (!m->reads.active && !m->writes.active)
		return;
	for (enum stall stall = 0; stall < STALL_COUNT; stall++)
		TEXT_ADD(titles, "|>%s", stall_name(stall));
	document_heading(document, "Stalls");
	document_table(document, titles);
	describe_cycles(document, "reads", &m->reads, true);
	describe_cycles(document, "writes", &m->writes, false);
	document_paragraph(document, "Stall cycles are not lost throughput: a run that meets its "
				     "target can wait in most of its cycles.");
}

static void describe_credits(struct document *document, const struct derivation *derivation)
{
	bool started = false;

	for (enum credit credit = 0; credit < CREDIT_COUNT; credit++) {
		const struct need *need = &derivation->credits[credit];

		if (!need->required)
			continue;
		if (!started) {
			document_heading(document, "Credits");
			document_table(document, "type|>needed|>at half the size|>advertised");
		}
		started = true;
		document_cell(document, "%s", credit_name(credit));
		document_cell(document, "%" PRIu64, need->required);
		CELL(document, format_number(known(need->at_half_size)));
		if (isinf(need->available))
			document_cell(document, "unlimited");
		else
			CELL(document, format_number(need->available));
		if (need->applies && need->covered_at_half_size == STATE_OFF)
			document_mark(document, need->covered == STATE_OFF ? MARK_BAD : MARK_DOUBT);
	}
}

void verdict_describe_sizing(struct document *document, const struct verdict *verdict)
{
	const struct run *run = &verdict->run;
	const struct derivation *derivation = &run->derivation;

	if (derivation->tags.required) {
		document_heading(document, "Sensitivity");
		sensitivity_describe(document, derivation->tag_terms,
				     (uint64_t)or_zero(run->seen.measurement.usable_tags));
	}
	if (derivation->tags_at_mps)
		document_paragraph(document,
				   "The classic rule, at the Max Payload Size of %u B, gives "
				   "%" PRIu64 " tags.",
				   run_device(run)->mps_bytes, derivation->tags_at_mps);
	describe_credits(document, derivation);
}

void verdict_describe_sweep(struct document *document, const struct verdict *verdict)
{
	if (!verdict->judging.sweep)
		return;
	document_heading(document, "Load sweep");
	document_table(document, "load|>rate|>tags in use|>round trip|>drops|limit");
	for (unsigned int i = 0; i < verdict->judging.sweep->count; i++) {
		const struct sweep_step *step = &verdict->judging.sweep->step[i];

		document_cell(document, "%s", step->load);
		CELL(document, format_rate(step->rate));
		CELL(document, format_number(step->occupancy_mean));
		CELL(document, format_time(step->loaded_s));
		CELL(document, format_number(step->drops));
		document_cell(document, "%s%s", or_unknown(limit_name(step->limit)),
			      step->sound ? "" : " (not steady, or not the declared workload)");
		document_mark(document, step->sound ? MARK_NONE : MARK_DOUBT);
	}
}

static void describe_waivers(struct document *document, const struct verdict *verdict)
{
	document_heading(document, "Waivers");
	if (!verdict->run.contract->waiver_count) {
		document_paragraph(document, "The contract has none.");
		return;
	}
	document_table(document, "for|status|expires|>floor|trade");
	for (unsigned int i = 0; i < verdict->run.contract->waiver_count; i++) {
		const struct waiver_state *state = &verdict->waivers[i];

		document_cell(document, "%s", state->waiver->id);
		document_cell(document, "%s", waiver_status_name(state->status));
		CELL(document, date_format(state->waiver->expires));
		CELL(document, format_rate((double)state->waiver->floor_bytes_per_s));
		document_cell(document, "%s; owned by %s%s%s", state->waiver->traded,
			      state->waiver->owner, *state->why ? "; " : "", state->why);
		document_mark(document, state->status == WAIVER_VOID ? MARK_BAD : MARK_NONE);
	}
}

static void describe_benchmark(struct document *document, const struct verdict *verdict)
{
	const struct benchmark *benchmark = verdict->judging.benchmark;

	if (verdict->run.seen.recording->path.count)
		document_field(document, "Device", "%s, with no counters",
			       address_format(run_device(&verdict->run)->address).text);
	document_field(document, "Run", "%zu of a benchmark's figures; nothing was recorded",
		       benchmark->count);
}

static void describe_recording(struct document *document, const struct run *run)
{
	const struct recording *recording = run->seen.recording;
	const struct hop *device = run_device(run);

	document_field(document, "Device", "%s, %04x:%04x, build %s%s",
		       address_format(device->address).text, device->vendor, device->device,
		       or_unknown(recording->facts.build_id),
		       recording->facts.simulated ? ", simulated" : "");
	document_field(document, "Kernel", "%s", or_unknown(recording->facts.kernel));
	document_field(document, "Command", "%s", or_unknown(recording->facts.command));
	document_field(document, "Run", "%" PRIu64 " snapshots over %s of device time; %s judged",
		       recording->snapshots, format_time(recording->length_s).text,
		       format_time(run->seen.measurement.seconds).text);
}

static void describe_evidence(struct document *document, const struct verdict *verdict)
{
	const struct run *run = &verdict->run;

	document_heading(document, "Evidence");
	if (verdict->judging.benchmark)
		describe_benchmark(document, verdict);
	else
		describe_recording(document, run);
	document_field(document, "Contract", "SHA-256 %s", or_unknown(run->contract->sha256));
	document_field(document, "Judged", "on %s by pcie-gate " PCIE_GATE_VERSION,
		       date_format(verdict->judging.date).text);
}

/* All of them, or only those that lack an answer. */
static void describe_questions(struct document *document, const struct verdict *verdict, bool all)
{
	bool waived = verdict->findings[FINDING_MISSING_EVIDENCE].waived;

	document_table(document, ">#|source|question and answer");
	for (unsigned int number = 1; number <= QUESTION_COUNT; number++) {
		const struct question *question = &verdict->questions[number - 1];

		if (!all && !checklist_lacks(verdict, number))
			continue;
		document_cell(document, "%u", number);
		document_cell(document, "%s", source_name(question->source));
		document_cell(document, "%s -- %s", question->text, question->answer);
		if (!all)
			document_mark(document, waived ? MARK_DOUBT : MARK_BAD);
	}
}

/* Where nothing was measured nearly all are missing, and the cause says why. */
static void describe_unanswered(struct document *document, const struct verdict *verdict)
{
	if (!verdict->findings[FINDING_MISSING_EVIDENCE].raised || !verdict->run.seen.measured)
		return;
	document_heading(document, "Questions that lack an answer");
	describe_questions(document, verdict, false);
}

void verdict_describe_closure(struct document *document, const struct verdict *verdict)
{
	document_heading(document, "Checklist");
	describe_questions(document, verdict, true);
	describe_waivers(document, verdict);
	describe_evidence(document, verdict);
}

void verdict_describe_details(struct document *document, const struct verdict *verdict)
{
	describe_unanswered(document, verdict);
	verdict_describe_causes(document, verdict);
	verdict_describe_resources(document, verdict);
	verdict_describe_stalls(document, verdict);
	verdict_describe_sizing(document, verdict);
	verdict_describe_sweep(document, verdict);
	verdict_describe_closure(document, verdict);
}
