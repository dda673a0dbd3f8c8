// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "base/date.h"
#include "gate/checklist.h"
#include "gate/next_step.h"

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

/* NULL where it is the same as with one. */
static const char *step_with_no_block(const struct run *run, enum finding finding)
{
	if (finding == FINDING_INVALID_EVIDENCE)
		return "check the device and the unit, and measure again with caches bypassed";
	if (finding == FINDING_WRONG_WORKLOAD)
		return "run the declared workload, or correct [workload]";
	if (finding == FINDING_INCONCLUSIVE && lacks_tap(run))
		return "keep in this contract only the targets that the figures can show";
	if (finding == FINDING_INCONCLUSIVE)
		return "run the benchmark more times, and give all of its figures";
	if (finding == FINDING_MISSING_EVIDENCE)
		return "own the lack of counters in a [waiver missing_evidence]";
	return NULL;
}

static const char *step_for(const struct verdict *verdict, enum finding finding,
			    char step[NOTE_BYTES])
{
	const struct run *run = &verdict->run;
	bool unprobed = run->derivation.tags.applies && isnan(run->seen.measurement.unloaded_s);

	if (verdict->judging.benchmark && step_with_no_block(run, finding))
		return step_with_no_block(run, finding);
	if (unprobed && !verdict->judging.benchmark &&
	    (finding == FINDING_TARGET_MISSED || finding == FINDING_MISSING_EVIDENCE))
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
		if (verdict->baseline.moved_count)
			return "put back what moved, or own the fall in a [waiver regressed]";
		return "record both again on one host, or own the fall in a [waiver regressed]";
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

void next_step_choose(struct verdict *verdict)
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
