// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "base/date.h"
#include "gate/checklist.h"
#include "gate/verdict_formats.h"
#include "gate/waivers.h"
#include "pcie/host_facts_json.h"
#include "pcie/sensitivity.h"

static void add_findings(struct json_object *result, const struct verdict *verdict)
{
	struct json_object *ids = json_add_array(result, "findings");
	struct json_object *details = json_add_array(result, "finding_details");

	for (enum finding finding = 0; finding < FINDING_COUNT; finding++) {
		const struct finding_state *state = &verdict->findings[finding];
		struct json_object *item;

		if (!state->raised)
			continue;
		json_add_text(ids, NULL, finding_name(finding));
		item = json_add_object(details, NULL);
		json_add_text(item, "id", finding_name(finding));
		json_add_bool(item, "waived", state->waived);
		json_add_text(item, "text", state->text);
	}
}

static void add_limits(struct json_object *result, const struct verdict *verdict)
{
	const struct attribution *attribution = &verdict->attribution;
	struct json_object *array;

	json_add_text(result, "limit", limit_name(attribution_limit(attribution)));
	array = json_add_array(result, "limits");
	for (unsigned int i = 0; i < attribution->count; i++)
		json_add_text(array, NULL, limit_name(attribution->named[i]));
	array = json_add_array(result, "cannot_rule_out");
	for (enum limit limit = LIMIT_NONE + 1; limit < LIMIT_UNEXPLAINED; limit++)
		if (verdict->causes[limit].status == CAUSE_POSSIBLE ||
		    verdict->causes[limit].status == CAUSE_WOULD_HELP)
			json_add_text(array, NULL, limit_name(limit));
	json_add_text(result, "experiment",
		      verdict->causes[attribution_limit(attribution)].experiment);
	json_add_text(result, "next_step", verdict->next_step);
}

static void add_causes(struct json_object *array, const struct verdict *verdict)
{
	for (enum limit limit = LIMIT_NONE + 1; limit < LIMIT_COUNT; limit++) {
		const struct cause *cause = &verdict->causes[limit];
		struct json_object *item;

		if (limit == LIMIT_UNEXPLAINED && cause->status != CAUSE_NAMED)
			continue;
		item = json_add_object(array, NULL);
		json_add_text(item, "id", limit_name(limit));
		json_add_text(item, "status", cause_status_id(cause->status));
		json_add_text(item, "why", cause->why);
		json_add_text(item, "declared", cause->declared);
		json_add_text(item, "deployed", cause->deployed);
		json_add_text(item, "hop",
			      cause->hop ? address_format(cause->hop->address).text : NULL);
	}
}

static void add_host(struct json_object *result, const struct verdict *verdict)
{
	const struct recording_facts *facts = &verdict->run.seen.recording->facts;
	struct json_object *suspects = json_add_array(result, "suspects");

	for (unsigned int i = 0; i < verdict->suspects.count; i++)
		suspect_add_json(suspects, &verdict->suspects.item[i]);
	if (facts->has_host)
		host_facts_add_json(json_add_object(result, "host"), &facts->host);
	else
		json_add_null(result, "host");
}

static void add_direction(struct json_object *object, const struct direction *direction)
{
	struct json_object *stalls;

	json_add_number(object, "rate_bytes_per_s", direction->rate);
	json_add_number(object, "requests_per_s", direction->requests_per_s);
	json_add_number(object, "request_bytes", direction->request_bytes);
	json_add_number(object, "issuing_percent", 100 * direction->issuing);
	stalls = json_add_object(object, "stall_percent");
	for (enum stall stall = 0; stall < STALL_COUNT; stall++)
		json_add_number(stalls, stall_name(stall), 100 * direction->stall[stall]);
}

static void add_measurement(struct json_object *result, const struct run *run)
{
	const struct measurement *m = &run->seen.measurement;

	json_add_known(result, "target_bytes_per_s", run->contract->rate_bytes_per_s);
	json_add_text(result, "basis", basis_name(run->contract->basis));
	json_add_number(result, "rate_bytes_per_s", run_rate(run)->mean);
	json_add_interval(result, "rate_ci95_bytes_per_s", run_rate(run)->low, run_rate(run)->high);
	json_add_number(result, "occupancy_mean", m->occupancy_mean);
	json_add_number(result, "occupancy_max", m->occupancy_peak);
	json_add_number(result, "usable_tags", m->usable_tags);
	json_add_number(result, "round_trip_ns", m->unloaded_s * 1e9);
	json_add_number(result, "loaded_round_trip_ns", m->loaded_s * 1e9);
	json_add_number(result, "read_share_percent", 100 * m->read_share);
	add_direction(json_add_object(result, "reads"), &m->reads);
	add_direction(json_add_object(result, "writes"), &m->writes);
}

static void add_targets(struct json_object *array, const struct run *run)
{
	for (unsigned int i = 0; i < run->target_count; i++) {
		const struct target_result *result = &run->targets[i];
		const struct target *target = &result->target;
		enum target_status status = run_target_status(run, result);
		double scale = figure_unit_scale(target->figure);
		struct json_object *item;

		if (!target->key)
			continue;
		item = json_add_object(array, NULL);
		json_add_text(item, "figure", target->key);
		json_add_text(item, "unit", figure_unit_name(target->figure));
		json_add_text(item, "sense", target->sense == AT_LEAST ? "at_least" : "at_most");
		json_add_number(item, "bound", scale * target->bound);
		json_add_number(item, "value", scale * result->rate.mean);
		json_add_interval(item, "ci95", scale * result->rate.low,
				  scale * result->rate.high);
		if (status == TARGET_UNJUDGED || status == TARGET_INCONCLUSIVE)
			json_add_null(item, "met");
		else
			json_add_bool(item, "met", status == TARGET_MET);
		json_add_text(item, "status", target_status_name(status));
		json_add_text(item, "unknown_because", result->unknown);
	}
}

static void add_baseline(struct json_object *object, const struct verdict *verdict)
{
	const struct baseline *baseline = &verdict->baseline;
	struct json_object *ids, *details;

	json_add_number(object, "rate_bytes_per_s", baseline->rate);
	json_add_number(object, "change_percent", 100 * baseline->change);
	json_add_number(object, "noise_percent", 100 * baseline->noise);
	json_add_number(object, "allowed_percent", 100 * verdict->run.contract->regression);
	ids = json_add_array(object, "moved");
	details = json_add_array(object, "moved_details");
	for (unsigned int i = 0; i < baseline->moved_count; i++) {
		const struct moved_term *term = &baseline->moved[i];
		struct json_object *item = json_add_object(details, NULL);

		json_add_text(ids, NULL, limit_name(term->limit));
		json_add_text(item, "id", limit_name(term->limit));
		json_add_text(item, "was", term->was);
		json_add_text(item, "now", term->now);
		json_add_bool(item, "worse", term->worse > 1);
	}
}

static void add_benchmark(struct json_object *object, const struct benchmark *benchmark)
{
	struct json_object *rates;

	json_add_text(object, "tool", benchmark->tool);
	json_add_text(object, "direction", direction_name(benchmark->direction));
	json_add_known(object, "transfer_bytes", benchmark->transfer_bytes);
	rates = json_add_array(object, "rates_bytes_per_s");
	for (size_t i = 0; i < benchmark->count; i++)
		json_add_number(rates, NULL, benchmark->rate[i]);
}

static void add_derivation(struct json_object *result, const struct run *run)
{
	const struct derivation *derivation = &run->derivation;
	struct json_object *credits;

	json_add_known(result, "required_tags", derivation->tags.required);
	json_add_known(result, "required_tags_at_mps", derivation->tags_at_mps);
	json_add_known(result, "required_tags_as_designed", derivation->tags_as_designed);
	json_add_number(result, "margin_percent", 100 * derivation->tag_margin);
	sensitivity_add_json(result, derivation->tag_terms,
			     (uint64_t)or_zero(run->seen.measurement.usable_tags));
	credits = json_add_object(result, "credits");
	for (enum credit credit = 0; credit < CREDIT_COUNT; credit++) {
		const struct need *need = &derivation->credits[credit];
		struct json_object *item = json_add_object(credits, credit_name(credit));

		json_add_known(item, "required", need->required);
		json_add_known(item, "required_at_half_size", need->at_half_size);
		json_add_number(item, "advertised", need->available);
		json_add_bool(item, "declared", need->is_declared);
		if (isnan(need->available))
			json_add_null(item, "unlimited");
		else
			json_add_bool(item, "unlimited", isinf(need->available));
	}
}

static void add_inferred(struct json_object *names, const struct recording_facts *facts)
{
	for (const struct inference *row = inference_table; row->flag; row++)
		if (facts->inferred & row->flag)
			json_add_text(names, NULL, counter_table[row->counter].name);
}

static void add_summaries(struct json_object *result, const struct verdict *verdict)
{
	struct json_object *efficiency = json_add_object(result, "efficiency");
	struct json_object *terms = json_add_object(result, "efficiency_terms");
	struct json_object *resources = json_add_array(result, "resources"), *item;

	for (size_t i = 0; i < EFFICIENCY_COUNT; i++) {
		const struct efficiency *entry = &verdict->efficiency[i];

		json_add_number(efficiency, entry->name, entry->value);
		item = json_add_object(terms, entry->name);
		json_add_number(item, "numerator_bytes", entry->numerator_bytes);
		json_add_number(item, "denominator_bytes", entry->denominator_bytes);
		json_add_text(item, "meaning", entry->meaning);
	}
	for (size_t i = 0; i < RESOURCE_COUNT; i++) {
		const struct resource *resource = &verdict->resources[i];

		item = json_add_object(resources, NULL);
		json_add_text(item, "name", resource->name);
		json_add_number(item, "utilisation_percent", 100 * resource->utilisation);
		json_add_number(item, "saturation_percent", 100 * resource->saturation);
		json_add_number(item, "errors", resource->errors);
	}
}

static void add_sweep(struct json_object *object, const struct verdict *verdict)
{
	const struct saturation *saturation = &verdict->saturation;
	const struct sweep_step *first = saturation->step;
	struct json_object *steps;

	json_add_text(object, "saturates_first", first ? limit_name(first->limit) : NULL);
	json_add_text(object, "at_load", first ? first->load : NULL);
	json_add_text(object, "manner", manner_name(saturation->manner));
	json_add_number(object, "sustained_bytes_per_s", saturation->sustained_rate);
	json_add_text(object, "summary", saturation->summary);
	steps = json_add_array(object, "steps");
	for (unsigned int i = 0; i < verdict->judging.sweep->count; i++) {
		const struct sweep_step *step = &verdict->judging.sweep->step[i];
		struct json_object *item = json_add_object(steps, NULL);

		json_add_text(item, "load", step->load);
		json_add_number(item, "rate_bytes_per_s", step->rate);
		json_add_number(item, "occupancy_mean", step->occupancy_mean);
		json_add_number(item, "loaded_round_trip_ns", step->loaded_s * 1e9);
		json_add_number(item, "drops", step->drops);
		json_add_text(item, "limit", limit_name(step->limit));
		json_add_bool(item, "sound", step->sound);
	}
}

static void add_waivers(struct json_object *array, const struct verdict *verdict)
{
	for (unsigned int i = 0; i < verdict->run.contract->waiver_count; i++) {
		const struct waiver_state *state = &verdict->waivers[i];
		struct json_object *item = json_add_object(array, NULL);

		json_add_text(item, "id", state->waiver->id);
		json_add_text(item, "status", waiver_status_name(state->status));
		json_add_text(item, "why", state->why);
		json_add_text(item, "traded", state->waiver->traded);
		json_add_text(item, "owner", state->waiver->owner);
		json_add_text(item, "expires", date_format(state->waiver->expires).text);
		json_add_known(item, "floor_bytes_per_s", state->waiver->floor_bytes_per_s);
	}
}

static void add_questions(struct json_object *array, const struct verdict *verdict)
{
	for (unsigned int i = 0; i < QUESTION_COUNT; i++) {
		const struct question *question = &verdict->questions[i];
		struct json_object *item = json_add_object(array, NULL);

		json_add_number(item, "number", i + 1);
		json_add_text(item, "topic", question->topic);
		json_add_text(item, "question", question->text);
		json_add_text(item, "source", source_name(question->source));
		json_add_text(item, "answer", question->answer);
	}
}

static void add_left_out(struct json_object *object, const struct observation *seen)
{
	const struct span *start = &seen->steadiness.start, *end = &seen->steadiness.end;

	json_add_number(object, "start_s", SPAN(start, CYCLES) / seen->clock_hz);
	json_add_number(object, "start_bytes", span_payload_bytes(start));
	json_add_number(object, "end_s", SPAN(end, CYCLES) / seen->clock_hz);
	json_add_number(object, "end_bytes", span_payload_bytes(end));
}

static void add_setup(struct json_object *result, const struct verdict *verdict)
{
	const struct run *run = &verdict->run;
	const struct recording *recording = run->seen.recording;
	const struct hop *device = run_device(run);
	struct json_object *object = json_add_object(result, "device");

	json_add_text(object, "address",
		      recording->path.count ? address_format(device->address).text : NULL);
	json_add_text(object, "build_id", recording->facts.build_id);
	json_add_number(object, "speed_gts", link_speed_gts(device->link));
	json_add_known(object, "width", device->link.width);
	json_add_known(object, "mps_bytes", device->mps_bytes);
	json_add_known(object, "mrrs_bytes", device->mrrs_bytes);
	json_add_known(object, "tag_limit", hop_tag_limit(device));
	json_add_known(object, "tags", recording->facts.tags);
	object = json_add_object(result, "run");
	json_add_text(object, "kernel", recording->facts.kernel);
	json_add_text(object, "command", recording->facts.command);
	json_add_number(object, "snapshots", (double)recording->snapshots);
	json_add_number(object, "length_s", recording->length_s);
	json_add_number(object, "judged_s", run->seen.measurement.seconds);
	add_left_out(json_add_object(object, "left_out"), &run->seen);
	json_add_number(object, "clock_hz", run->seen.clock_hz);
	json_add_number(object, "sustained_bytes_per_s", run_rate(run)->sustained);
	json_add_number(object, "whole_rate_bytes_per_s", run_whole_rate(run));
	json_add_bool(object, "window_chosen", recording->range.chosen);
	json_add_number(object, "from_s", recording->range.from_s);
	json_add_number(object, "to_s", fmin(recording->range.to_s, recording->length_s));
	json_add_text(result, "contract_sha256", run->contract->sha256);
	json_add_text(result, "judged_on", date_format(verdict->judging.date).text);
}

void verdict_add_json(struct json_object *result, const struct verdict *verdict)
{
	const struct run *run = &verdict->run;
	struct json_object *notes;

	json_add_text(result, "verdict", outcome_name(verdict->outcome));
	json_add_text(result, "name", run->contract->name);
	json_add_bool(result, "simulated", run->seen.recording->facts.simulated);
	add_inferred(json_add_array(result, "inferred"), &run->seen.recording->facts);
	add_findings(result, verdict);
	add_limits(result, verdict);
	add_measurement(result, run);
	add_targets(json_add_array(result, "targets"), run);
	if (verdict->baseline.given)
		add_baseline(json_add_object(result, "baseline"), verdict);
	else
		json_add_null(result, "baseline");
	if (verdict->judging.benchmark)
		add_benchmark(json_add_object(result, "measured"), verdict->judging.benchmark);
	else
		json_add_null(result, "measured");
	add_derivation(result, run);
	add_causes(json_add_array(result, "causes"), verdict);
	add_host(result, verdict);
	add_summaries(result, verdict);
	if (verdict->judging.sweep)
		add_sweep(json_add_object(result, "sweep"), verdict);
	else
		json_add_null(result, "sweep");
	add_waivers(json_add_array(result, "waivers"), verdict);
	add_questions(json_add_array(result, "questions"), verdict);
	add_setup(result, verdict);
	notes = json_add_array(result, "notes");
	for (unsigned int i = 0; i < run->seen.remarks.count; i++)
		json_add_text(notes, NULL, run->seen.remarks.text[i]);
}

void verdict_print_json(FILE *out, const struct verdict *verdict)
{
	struct json_object *result = json_object_new_object();

	verdict_add_json(result, verdict);
	json_print(out, result);
}
