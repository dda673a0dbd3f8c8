// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "measure/thresholds.h"
#include "predict/report.h"

static const char held_fixed[] = "every other term, the mix of reads and writes, the bytes of work "
				 "kept in flight, and how the host splits completions";

static bool buys_nothing(const struct prediction *prediction)
{
	return prediction->gain < LEAST_GAIN;
}

static struct formatted format_gain(double gain)
{
	struct formatted out = {};

	TEXT_SET(out.text, "%+.1f%%", fabs(gain) < 0.0005 ? 0 : 100 * gain);
	return out;
}

/* A limit that the run has, but whose ceiling it does not show. */
static bool is_unseen(const struct base_run *base, const struct prediction *prediction,
		      enum limit limit)
{
	bool reads = base->seen.measurement.reads.active;

	if (limit == LIMIT_DEVICE_SINK || limit == LIMIT_COMPLETER ||
	    limit == LIMIT_COMPLETION_BUFFER)
		return reads && limit != base->limit;
	if (limit == LIMIT_LINK)
		return isnan(base->terms.value[TERM_LINK]);
	if (limit == LIMIT_CREDITS && limit != base->limit)
		return !(prediction->change.set & BIT(TERM_CREDIT_RETURN)) &&
		       base_run_may_lack_credits(base);
	return (limit == LIMIT_HOST_BACKPRESSURE || limit == LIMIT_WORK_SUPPLY ||
		limit == LIMIT_ENGINE) &&
	       limit != base->limit;
}

static void describe_base_run(struct document *document, const struct base_run *base)
{
	const struct observation *seen = &base->seen;

	document_field(document, "Measured", "%s, limited by %s%s%s",
		       format_rate(seen->measurement.payload_rate).text, limit_name(base->limit),
		       isnan(seen->measurement.writes.rate) ?
			       " (reads only; writes are not tapped)" :
			       "",
		       seen->recording->facts.simulated ? ", on a simulated device" : "");
}

static void describe_change(struct document *document, const struct base_run *base,
			    const struct change *change)
{
	for (enum term term = 0; term < TERM_COUNT; term++) {
		bool is_known = term != TERM_CREDIT_RETURN || base->limit == LIMIT_CREDITS;

		if (change->set & BIT(term))
			document_field(document, "Change", "%s from %s to %s", term_name(term),
				       is_known ? term_format(&base->terms, term).text : "unknown",
				       term_format(&change->to, term).text);
	}
}

void prediction_describe(struct document *document, const struct base_run *base,
			 const struct prediction *prediction)
{
	char unseen[160] = "";

	document_field(document, "Model ceiling", "%s (%s), limited by %s",
		       format_rate(prediction->rate).text, format_gain(prediction->gain).text,
		       limit_name(prediction->limit));
	if (prediction->change.set & BIT(TERM_DESCRIPTORS))
		document_field(document, "Useful", "%s of that, which the gain goes by",
			       format_rate(prediction->useful_rate).text);
	describe_base_run(document, base);
	describe_change(document, base, &prediction->change);
	document_field(document, "Held fixed", "%s", held_fixed);
	for (enum limit limit = 0; limit < LIMIT_COUNT; limit++)
		if (is_unseen(base, prediction, limit))
			TEXT_JOIN(unseen, ", ", "%s", limit_name(limit));
	document_field(document, "May come first", "%s: the run does not show their full capacity",
		       unseen);
}

void ranking_describe(struct document *document, const struct base_run *base,
		      const struct prediction *ranked, unsigned int count)
{
	char text[160];

	describe_base_run(document, base);
	document_field(document, "Held fixed", "%s", held_fixed);
	document_table(document, "change|>model ceiling|>gain|then limited by");
	for (const struct prediction *row = ranked; row < ranked + count; row++) {
		document_cell(document, "%s", change_format(&row->change, text, sizeof(text)));
		document_cell(document, "%s", format_rate(row->rate).text);
		document_cell(document, "%s",
			      buys_nothing(row) ? "buys nothing" : format_gain(row->gain).text);
		document_cell(document, "%s", limit_name(row->limit));
	}
	document_paragraph(document, "A limit that the run did not reach may come first. "
				     "To combine changes, give --set for each.");
}

static void add_prediction(struct json_object *to, const struct base_run *base,
			   const struct prediction *prediction)
{
	struct json_object *set, *unseen;
	char text[64];

	json_add_number(to, "rate_bytes_per_s", round(prediction->rate));
	json_add_number(to, "useful_rate_bytes_per_s", round(prediction->useful_rate));
	json_add_text(to, "limit", limit_name(prediction->limit));
	json_add_number(to, "gain_percent", round(1e4 * prediction->gain) / 100);
	json_add_bool(to, "buys_nothing", buys_nothing(prediction));
	set = json_add_array(to, "set");
	for (enum term term = 0; term < TERM_COUNT; term++) {
		struct change one = { prediction->change.set & BIT(term), prediction->change.to };

		if (one.set)
			json_add_text(set, NULL, change_format(&one, text, sizeof(text)));
	}
	unseen = json_add_array(to, "may_come_first");
	for (enum limit limit = 0; limit < LIMIT_COUNT; limit++)
		if (is_unseen(base, prediction, limit))
			json_add_text(unseen, NULL, limit_name(limit));
}

static struct json_object *add_base_run(struct json_object *to, const struct base_run *base)
{
	json_add_number(to, "measured_rate_bytes_per_s",
			round(base->seen.measurement.payload_rate));
	json_add_text(to, "measured_limit", limit_name(base->limit));
	json_add_bool(to, "simulated", base->seen.recording->facts.simulated);
	json_add_text(to, "held_fixed", held_fixed);
	return to;
}

struct json_object *prediction_json(const struct base_run *base,
				    const struct prediction *prediction)
{
	struct json_object *result = json_object_new_object();

	add_prediction(result, base, prediction);
	return add_base_run(result, base);
}

struct json_object *ranking_json(const struct base_run *base, const struct prediction *ranked,
				 unsigned int count)
{
	struct json_object *result = json_object_new_object(), *changes;

	json_add_number(result, "rate_bytes_per_s", round(base->seen.measurement.payload_rate));
	json_add_text(result, "limit", limit_name(base->limit));
	changes = json_add_array(add_base_run(result, base), "changes");
	for (unsigned int i = 0; i < count; i++)
		add_prediction(json_add_object(changes, NULL), base, &ranked[i]);
	return result;
}
