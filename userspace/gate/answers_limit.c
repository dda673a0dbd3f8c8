// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "gate/bottleneck.h"
#include "gate/answers.h"
#include "gate/waivers.h"

enum answer_source answer_dominant_stall(const struct verdict *verdict, char *answer)
{
	const struct measurement *m = &verdict->run.seen.measurement;
	enum stall stall = measurement_dominant_stall(m);

	if (stall == STALL_COUNT)
		SAY(answer, "none: no stall tap was raised");
	else
		SAY(answer,
		    "%s, in %s of the cycles that issued nothing; a stall is not lost throughput",
		    stall_name(stall), format_percent(measurement_idle_share(m, stall)).text);
	return SOURCE_MEASURED;
}

enum answer_source answer_pinned(const struct verdict *verdict, char *answer)
{
	const struct measurement *m = &verdict->run.seen.measurement;
	const char *state = "neither";

	if (!m->reads.active) {
		SAY(answer, "the run had no reads");
		return SOURCE_NOT_APPLICABLE;
	}
	if (isnan(m->usable_tags)) {
		SAY(answer, "config space does not give the enabled tag space");
		return SOURCE_MISSING;
	}
	if (pool_is_pinned(m))
		state = "pinned";
	else if (measurement_dominant_stall(m) == STALL_NO_WORK)
		state = "starving";
	SAY(answer,
	    "%s: %s of the usable tags were in use, and no read was pending in %s of cycles", state,
	    format_percent(measurement_pool_use(m)).text,
	    format_percent(m->reads.stall[STALL_NO_WORK]).text);
	return SOURCE_MEASURED;
}

enum answer_source answer_credit_stalls(const struct verdict *verdict, char *answer)
{
	const struct span *span = run_span(&verdict->run);
	double cycles = SPAN(span, CYCLES);

	if (!isnan(SPAN(span, CREDIT_WAIT_NPH))) {
		SAY(answer, "for nph credits in %s of cycles, ph in %s, and pd in %s",
		    format_percent(SPAN(span, CREDIT_WAIT_NPH) / cycles).text,
		    format_percent(SPAN(span, CREDIT_WAIT_PH) / cycles).text,
		    format_percent(SPAN(span, CREDIT_WAIT_PD) / cycles).text);
		return SOURCE_MEASURED;
	}
	if (SPAN(span, STALL_NO_CREDIT) > 0 || SPAN(span, WRITE_STALL_NO_CREDIT) > 0) {
		SAY(answer, "there were credit stalls, and the credit_waits tap is not connected");
		return SOURCE_MISSING;
	}
	if (verdict->run.seen.recording->facts.inferred & PERF_EVIDENCE_FLAG_INFERRED_NO_CREDIT) {
		SAY(answer, "the bus does not show credits, so any such stall counts as another");
		return SOURCE_NOT_APPLICABLE;
	}
	SAY(answer, "no: the stall taps show no credit stall at all");
	return SOURCE_MEASURED;
}

enum answer_source answer_overlap(const struct verdict *verdict, char *answer)
{
	const struct recording *recording = verdict->run.seen.recording;
	const struct span *total = &recording->total;
	double overlap = SPAN(total, STALL_OVERLAP), issuing = SPAN(total, STALL_WHILE_ISSUING);

	if (recording->untrusted || !total->intervals || isnan(overlap + issuing)) {
		SAY(answer, "the evidence is invalid");
		return SOURCE_MISSING;
	}
	SAY(answer, "%s: %.0f cycles had two stalls, and %.0f a stall beside an issue",
	    overlap + issuing > 0 ? "no" : "yes", overlap, issuing);
	return SOURCE_MEASURED;
}

enum answer_source answer_operating_point(const struct verdict *verdict, char *answer)
{
	const struct run *run = &verdict->run;
	double tags = run_tag_ceiling(run), link = run_link_ceiling(run);
	double rate = run->seen.measurement.payload_rate;

	if (isnan(tags) && isnan(link)) {
		SAY(answer, "neither the tags' ceiling nor the link's is known");
		return SOURCE_MISSING;
	}
	SAY(answer, "the payload rate of %s is", format_rate(rate).text);
	if (!isnan(tags))
		SAY(answer, " %s of what the tags allow (%s)%s", format_percent(rate / tags).text,
		    format_rate(tags).text, isnan(link) ? "" : " and");
	if (!isnan(link))
		SAY(answer, " %s of what the link allows (%s)", format_percent(rate / link).text,
		    format_rate(link).text);
	if (run_rate(run)->mean > 0)
		SAY(answer, "; the target is %s of the rate",
		    format_percent((double)run->contract->rate_bytes_per_s / run_rate(run)->mean)
			    .text);
	return SOURCE_MEASURED;
}

enum answer_source answer_limit_term(const struct verdict *verdict, char *answer)
{
	enum limit limit = attribution_limit(&verdict->attribution);

	if (limit == LIMIT_NONE) {
		SAY(answer, "a run that is invalid or too short has no one limit");
		return SOURCE_MISSING;
	}
	SAY(answer, "%s: %s", limit_name(limit), verdict->causes[limit].why);
	return limit == LIMIT_UNEXPLAINED ? SOURCE_MISSING : SOURCE_MEASURED;
}

enum answer_source answer_saturation(const struct verdict *verdict, char *answer)
{
	if (!verdict->judging.sweep) {
		SAY(answer, "no sweep was given; only a headroom claim needs one");
		return SOURCE_MISSING;
	}
	SAY(answer, "%s", verdict->saturation.summary);
	return verdict->saturation.manner ? SOURCE_MEASURED : SOURCE_MISSING;
}

/* The proofs cover the block. Whether it is wired to the right signals, only its user knows. */
static enum answer_source say_proved_if_wired(const struct verdict *verdict, const char *proved,
					      char *answer)
{
	const char *verified_by = verdict->run.contract->taps_verified_by;

	if (!*verified_by) {
		SAY(answer,
		    "say where the taps' wiring was checked, in [instrument] taps_verified_by");
		return SOURCE_MISSING;
	}
	SAY(answer, "yes: %s; the wiring is declared checked by %s", proved, verified_by);
	return SOURCE_PROVED;
}

enum answer_source answer_transfers_only(const struct verdict *verdict, char *answer)
{
	return say_proved_if_wired(verdict, "the block is proved to count bytes only on a transfer",
				   answer);
}

enum answer_source answer_exclusive(const struct verdict *verdict, char *answer)
{
	const struct span *total = &verdict->run.seen.recording->total;

	if (answer_overlap(verdict, answer) == SOURCE_MISSING)
		return SOURCE_MISSING;
	SAY(answer, "; the block is proved to report every such cycle");
	if (SPAN(total, STALL_OVERLAP) + SPAN(total, STALL_WHILE_ISSUING) > 0)
		return SOURCE_MEASURED;
	return SOURCE_PROVED;
}

enum answer_source answer_listens_only(const struct verdict *verdict, char *answer)
{
	return say_proved_if_wired(verdict,
				   "the block is proved to have no output but its register port",
				   answer);
}

enum answer_source answer_rebase(const struct verdict *verdict, char *answer)
{
	const struct run *run = &verdict->run;

	SAY(answer,
	    "yes: the block's proofs hold across a clear, and the evidence holds raw counts; ");
	SAY(answer, run->seen.recording->range.chosen ?
			    "this report is re-based on a chosen window" :
			    "no window was chosen for this report");
	return SOURCE_PROVED;
}

enum answer_source answer_trades(const struct verdict *verdict, char *answer)
{
	for (unsigned int i = 0; i < verdict->run.contract->waiver_count; i++) {
		const struct waiver_state *state = &verdict->waivers[i];

		SAY(answer, "%s%s (%s, %s): %s, owned by %s", i ? "; " : "", state->waiver->id,
		    waiver_status_name(state->status), state->why, state->waiver->traded,
		    state->waiver->owner);
	}
	if (*answer)
		return SOURCE_DECLARED;
	SAY(answer, "the contract has no waivers");
	return SOURCE_NOT_APPLICABLE;
}

enum answer_source answer_miss(const struct verdict *verdict, char *answer)
{
	if (verdict->run.status == TARGET_MET) {
		SAY(answer, "the target was met");
		return SOURCE_NOT_APPLICABLE;
	}
	if (verdict->run.status != TARGET_MISSED) {
		SAY(answer, "whether the target was missed is not known");
		if (verdict->run.status == TARGET_UNJUDGED)
			return SOURCE_MISSING;
		return SOURCE_NOT_APPLICABLE;
	}
	return answer_limit_term(verdict, answer);
}
