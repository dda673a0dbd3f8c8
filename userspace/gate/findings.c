// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>

#include "gate/checklist.h"
#include "gate/claim.h"
#include "gate/findings.h"
#include "measure/thresholds.h"

/* Raises @finding, and returns its text, ready to be added to. */
static char *raise_finding(struct verdict *verdict, enum finding finding)
{
	struct finding_state *state = &verdict->findings[finding];

	if (state->raised)
		TEXT_ADD(state->text, "; ");
	state->raised = true;
	return state->text;
}

#define RAISE(verdict, finding, ...) \
	text_add(raise_finding(verdict, finding), ANSWER_BYTES, __VA_ARGS__)

static void raise_notes(struct verdict *verdict, enum finding finding, const struct notes *notes)
{
	for (unsigned int i = 0; i < notes->count; i++)
		RAISE(verdict, finding, "%s", notes->text[i]);
}

static void raise_unknown(struct verdict *verdict, enum finding finding,
			  const struct target_result *result, const char *what)
{
	const struct target *target = &result->target;
	struct formatted best = figure_format(target->figure, result->at_best);
	struct formatted bound = figure_format(target->figure, target->bound);

	if (isnan(result->at_best))
		RAISE(verdict, finding, "%s%s, so nothing shows that the %s target is met", what,
		      result->unknown, bound.text);
	else if (target->sense == AT_LEAST)
		RAISE(verdict, finding, "%s%s; the rest allows at most %s of the %s target", what,
		      result->unknown, best.text, bound.text);
	else
		RAISE(verdict, finding, "%s%s; the rest shows at least %s, against the %s target",
		      what, result->unknown, best.text, bound.text);
}

static void raise_miss(struct verdict *verdict, const struct target_result *result,
		       const char *what)
{
	const struct observation *seen = &verdict->run.seen;
	const struct target *target = &result->target;
	char *text = raise_finding(verdict, FINDING_TARGET_MISSED);
	struct formatted value = figure_format(target->figure, result->rate.mean);
	struct formatted bound = figure_format(target->figure, target->bound);

	if (target->sense == AT_LEAST)
		text_add(text, ANSWER_BYTES, "%s%s is %s short of the %s target", what, value.text,
			 format_percent(1 - result->rate.mean / target->bound).text, bound.text);
	else
		text_add(text, ANSWER_BYTES, "%s%s is over the %s target", what, value.text,
			 bound.text);
	if (target->figure == FIGURE_LOSS)
		text_add(text, ANSWER_BYTES,
			 " (%.0f transfers were dropped for want of queue space)",
			 SPAN(&seen->recording->total, DROPS));
	if (target->figure == FIGURE_LATENCY && !isnan(seen->measurement.unloaded_s))
		text_add(text, ANSWER_BYTES, " (a read takes %s alone)",
			 format_time(seen->measurement.unloaded_s).text);
}

static void raise_target(struct verdict *verdict, const struct target_result *result)
{
	const struct target *target = &result->target;
	const struct rate *rate = &result->rate;
	char what[64] = "";

	if (!target->key)
		TEXT_SET(what, "for the share of %s, ", figures[target->figure].name);
	else if (result != verdict->run.targets)
		TEXT_SET(what, "for %s, ", target->key);
	if (result->status == TARGET_MISSED && result->unknown)
		raise_unknown(verdict, FINDING_TARGET_MISSED, result, what);
	else if (result->status == TARGET_MISSED)
		raise_miss(verdict, result, what);
	else if (result->status == TARGET_NOT_SUSTAINED)
		RAISE(verdict, FINDING_NOT_STEADY, "%s%s, so it may not keep up the %s target",
		      what, rate->why, figure_format(target->figure, target->bound).text);
	else if (result->status == TARGET_INCONCLUSIVE && result->unknown)
		raise_unknown(verdict, FINDING_INCONCLUSIVE, result, what);
	else if (result->status == TARGET_INCONCLUSIVE && isnan(rate->low))
		RAISE(verdict, FINDING_INCONCLUSIVE,
		      "%sone figure has no interval, so it may be luck", what);
	else if (result->status == TARGET_INCONCLUSIVE)
		RAISE(verdict, FINDING_INCONCLUSIVE,
		      "%sthe interval, %s to %s, lies on both sides of the target", what,
		      figure_format(target->figure, rate->low).text,
		      figure_format(target->figure, rate->high).text);
}

/* A direction's share is mentioned only where it does worse than the rate as a whole. */
static void raise_targets(struct verdict *verdict)
{
	const struct run *run = &verdict->run;
	const struct target_result *rate = run->targets;
	enum target_status worst = run_target_status(run, rate);

	if (rate->target.key && (rate->status == worst || rate->unknown))
		raise_target(verdict, rate);
	for (const struct target_result *other = rate + 1; other < rate + run->target_count;
	     other++)
		if (other->target.key || (other->status == worst && rate->status < worst))
			raise_target(verdict, other);
}

static void raise_regression(struct verdict *verdict)
{
	const struct baseline *baseline = &verdict->baseline;

	if (baseline->regressed)
		RAISE(verdict, FINDING_REGRESSED,
		      "the rate fell by %s from the baseline's %s, and %s is allowed",
		      format_percent(-baseline->change).text, format_rate(baseline->rate).text,
		      format_percent(verdict->run.contract->regression).text);
}

static void raise_course(struct verdict *verdict)
{
	const struct observation *seen = &verdict->run.seen;
	double drops = SPAN(&seen->recording->total, DROPS);
	char why[NOTE_BYTES];

	if (!seen->measured)
		return;
	if (observation_is_short(seen))
		RAISE(verdict, FINDING_NOT_STEADY, "%s",
		      observation_unsteady(seen, why, sizeof(why)));
	if (run_stopped_early(&verdict->run))
		RAISE(verdict, FINDING_TRAFFIC_STOPPED,
		      "nothing moved in the last %s of the run, and nothing shows that the workload had finished",
		      format_percent(observation_idle_end(seen)).text);
	if (drops > 0 && !verdict->judging.is_sweep_step && !verdict->run.contract->loss.given)
		RAISE(verdict, FINDING_WORK_DROPPED,
		      "%.0f transfers were dropped for want of queue space", drops);
}

static void raise_chosen(struct verdict *verdict)
{
	const struct run *run = &verdict->run;

	if (run->seen.recording->range.chosen)
		RAISE(verdict, FINDING_CHOSEN_AFTERWARDS,
		      "a window was chosen, where the whole run gives %s",
		      format_rate(run_whole_rate(run)).text);
	if (run_has_other_contract(run))
		RAISE(verdict, FINDING_CHOSEN_AFTERWARDS,
		      "the recording holds the hash of another contract");
}

static void raise_margin(struct verdict *verdict, const struct need *need, const char *name,
			 const char *unit)
{
	if (need->applies && need->covered_at_half_size == STATE_OFF)
		RAISE(verdict, FINDING_NO_MARGIN,
		      "at half the request size the target needs %" PRIu64 " %s%s, and has %.0f",
		      need->at_half_size, name, unit, need->available);
}

static void raise_headroom(struct verdict *verdict)
{
	const struct contract *contract = verdict->run.contract;
	const struct saturation *saturation = &verdict->saturation;
	struct error unreadable;
	double claimed;

	if (!*contract->claim)
		return;
	if (claim_read(contract->claim, (double)contract->rate_bytes_per_s, &claimed, &unreadable))
		RAISE(verdict, FINDING_HEADROOM_UNPROVEN, "%s", unreadable.text);
	else if (!verdict->judging.sweep)
		RAISE(verdict, FINDING_HEADROOM_UNPROVEN, "the claim \"%s\" needs a load sweep",
		      contract->claim);
	else if (!saturation->manner || saturation->step->limit == LIMIT_UNEXPLAINED)
		RAISE(verdict, FINDING_HEADROOM_UNPROVEN, "%s", saturation->summary);
	else if (isnan(saturation->sustained_rate))
		RAISE(verdict, FINDING_HEADROOM_UNPROVEN,
		      "no step of the sweep carried the declared workload steadily and with no drop");
	else if (saturation->sustained_rate < TARGET_SHARE * claimed)
		RAISE(verdict, FINDING_HEADROOM_UNPROVEN,
		      "the claim is %s, and the sweep showed %s", format_rate(claimed).text,
		      format_rate(saturation->sustained_rate).text);
}

static void raise_sweep_problems(struct verdict *verdict)
{
	const char *difference =
		sweep_difference(verdict->judging.sweep, verdict->run.seen.recording);

	raise_notes(verdict, FINDING_INVALID_EVIDENCE, &verdict->judging.sweep->problems);
	if (difference)
		RAISE(verdict, FINDING_INVALID_EVIDENCE,
		      "%s differs between the sweep and the run; sweep the same device",
		      difference);
}

static const struct question *first_missing(const struct verdict *verdict)
{
	for (unsigned int number = 1; number <= QUESTION_COUNT; number++)
		if (checklist_lacks(verdict, number))
			return &verdict->questions[number - 1];
	return NULL;
}

static void raise_missing(struct verdict *verdict)
{
	const struct question *first = first_missing(verdict);
	char numbers[128] = "";

	if (!first)
		return;
	for (unsigned int number = 1; number <= QUESTION_COUNT; number++)
		if (checklist_lacks(verdict, number))
			TEXT_JOIN(numbers, ", ", "%u", number);
	RAISE(verdict, FINDING_MISSING_EVIDENCE, "no answer to question %s: %s", numbers,
	      verdict->judging.benchmark ? "there is no counter block" : first->answer);
}

void findings_raise(struct verdict *verdict)
{
	const struct run *run = &verdict->run;

	raise_notes(verdict, FINDING_INVALID_EVIDENCE, &run->seen.problems);
	if (verdict->judging.sweep)
		raise_sweep_problems(verdict);
	raise_notes(verdict, FINDING_WRONG_WORKLOAD, &run->workload.faults);
	if (verdict->judging.strict)
		raise_chosen(verdict);
	raise_course(verdict);
	raise_targets(verdict);
	raise_regression(verdict);
	raise_missing(verdict);
	raise_margin(verdict, &run->derivation.tags, "tags", "");
	for (enum credit credit = 0; credit < CREDIT_COUNT; credit++)
		raise_margin(verdict, &run->derivation.credits[credit], credit_name(credit),
			     " credits");
	raise_headroom(verdict);
}
