// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/date.h"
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
			TEXT_ADD(numbers, "%s%u", *numbers ? ", " : "", number);
	RAISE(verdict, FINDING_MISSING_EVIDENCE, "no answer to question %s: %s", numbers,
	      first->answer);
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

static bool lacks_tap(const struct run *run)
{
	for (unsigned int i = 0; i < run->target_count; i++)
		if (run->targets[i].unknown && run->targets[i].status == TARGET_INCONCLUSIVE)
			return true;
	return false;
}

/* A limit's experiment is a change, a colon, and what that does to the rate. */
static const char *step_for_miss(const struct verdict *verdict, char step[NOTE_BYTES])
{
	const struct target_result *leading = verdict->miss.leading;
	enum limit limit = attribution_limit(&verdict->attribution);
	const char *experiment = verdict->causes[limit].experiment;
	int change = (int)strcspn(experiment, ":");

	if (verdict->suspects.count && (limit == LIMIT_COMPLETER || limit == LIMIT_ROUND_TRIP))
		return text_set(step, NOTE_BYTES, "test each suspect in turn; failing that, %.*s",
				change, experiment);
	if (!leading || limit == LIMIT_UNEXPLAINED)
		return experiment;
	if (leading->target.figure == FIGURE_LOSS)
		return text_set(step, NOTE_BYTES, "%.*s: less should be dropped", change,
				experiment);
	return text_set(step, NOTE_BYTES, "%s%.*s: the latency should fall",
			limit == LIMIT_ROUND_TRIP ? "" : "keep fewer reads in flight, or ", change,
			experiment);
}

static const char *step_for(const struct verdict *verdict, enum finding finding,
			    char step[NOTE_BYTES])
{
	const struct run *run = &verdict->run;
	bool unprobed = run->derivation.tags.applies && isnan(run->seen.measurement.unloaded_s);

	if (unprobed && (finding == FINDING_TARGET_MISSED || finding == FINDING_MISSING_EVIDENCE))
		return checklist_probe_advice(run);
	switch (finding) {
	case FINDING_INVALID_EVIDENCE:
		return "put right what makes the evidence invalid, and record again";
	case FINDING_WRONG_WORKLOAD:
		return "run the declared workload, or correct [workload] and request_limit";
	case FINDING_NOT_STEADY:
		return "run for longer, with the load held even, to see the rate that lasts";
	case FINDING_CHOSEN_AFTERWARDS:
		return "judge the whole run, against the contract that it was recorded with";
	case FINDING_TRAFFIC_STOPPED:
		return "find why the traffic stopped, or let the workload exit by itself";
	case FINDING_WORK_DROPPED:
		return "offer less work, or say in [target] loss how much may be dropped";
	case FINDING_TARGET_MISSED:
		return step_for_miss(verdict, step);
	case FINDING_REGRESSED:
		return verdict->baseline.moved_count ?
			       "put back what moved, or own the fall in a [waiver regressed]" :
			       "record both builds again on one host, or own the fall in a [waiver regressed]";
	case FINDING_INCONCLUSIVE:
		return lacks_tap(run) ? "connect the missing tap, and record again" :
					"run for longer, to narrow the interval";
	case FINDING_MISSING_EVIDENCE:
		return "supply the missing answers (--full lists them), or add a "
		       "[waiver missing_evidence]";
	case FINDING_NO_MARGIN:
		return "size for half the request size, or own the risk in a [waiver no_margin]";
	default:
		return "show the headroom with `pcie-gate sweep` and --sweep, or lower the claim";
	}
}

void findings_choose_next_step(struct verdict *verdict)
{
	unsigned int expires = UINT32_MAX;
	char step[NOTE_BYTES];

	for (enum finding finding = 0; finding < FINDING_COUNT; finding++)
		if (verdict->findings[finding].raised && !verdict->findings[finding].waived) {
			TEXT_SET(verdict->next_step, "%s", step_for(verdict, finding, step));
			return;
		}
	for (unsigned int i = 0; i < verdict->run.contract->waiver_count; i++)
		if (verdict->waivers[i].status == WAIVER_APPLIED &&
		    verdict->waivers[i].waiver->expires < expires)
			expires = verdict->waivers[i].waiver->expires;
	if (verdict->outcome == OUTCOME_CONDITIONAL)
		TEXT_SET(verdict->next_step, "fix or renew what is waived by %s",
			 date_format(expires).text);
	else
		TEXT_SET(verdict->next_step, "keep the evidence with the contract");
}
