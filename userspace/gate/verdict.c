// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "measure/thresholds.h"
#include "gate/checklist.h"
#include "gate/findings.h"
#include "gate/next_step.h"
#include "gate/waivers.h"

const char *outcome_name(enum outcome outcome)
{
	static const char *const names[] = { "pass", "conditional", "fail" };

	return names[outcome];
}

const char *outcome_title(enum outcome outcome)
{
	static const char *const titles[] = { "PASS", "CONDITIONAL PASS", "FAIL" };

	return titles[outcome];
}

static void remark_on_course(struct run *run)
{
	const struct steadiness *steadiness = &run->seen.steadiness;
	struct notes *remarks = &run->seen.remarks;

	if (run->status != TARGET_NOT_SUSTAINED && *run_rate(run)->why)
		notes_add(remarks, "%s", run_rate(run)->why);
	else if (run->status == TARGET_MET && steadiness->lowest_share < DIP_SHARE)
		notes_add(
			remarks,
			"the rate dipped to %s of the usual one, %s into the run; the mean counts that",
			format_percent(steadiness->lowest_share).text,
			format_time(steadiness->lowest_at_s).text);
}

static void add_remarks(struct run *run, bool strict)
{
	const struct recording *recording = run->seen.recording;

	remark_on_course(run);
	if (recording->range.chosen)
		notes_add(&run->seen.remarks,
			  "a window was chosen: %s to %s of a run of %s, whose whole rate is %s",
			  format_time(recording->range.from_s).text,
			  format_time(fmin(recording->range.to_s, recording->length_s)).text,
			  format_time(recording->length_s).text,
			  format_rate(run_whole_rate(run)).text);
	if (run_has_other_contract(run))
		notes_add(&run->seen.remarks,
			  "this contract is not the one that was given at recording");
	if (strict && !*recording->facts.contract_sha256)
		notes_add(
			&run->seen.remarks,
			"the recording names no contract, so nothing shows that this one came first");
	if (*recording->facts.load)
		notes_add(&run->seen.remarks, "the run judged is the sweep's step at load %s",
			  recording->facts.load);
	if (recording->dropped)
		notes_add(&run->seen.remarks,
			  "%" PRIu64 " snapshots were lost, which lengthens windows",
			  recording->dropped);
}

static enum outcome decide(const struct verdict *verdict)
{
	enum outcome outcome = OUTCOME_PASS;

	for (enum finding finding = 0; finding < FINDING_COUNT; finding++) {
		if (!verdict->findings[finding].raised)
			continue;
		if (!verdict->findings[finding].waived)
			return OUTCOME_FAIL;
		outcome = OUTCOME_CONDITIONAL;
	}
	return outcome;
}

static void examine_counters(const struct contract *contract, const struct recording *recording,
			     struct verdict *verdict)
{
	struct run *run = &verdict->run;

	run_examine(contract, recording, run);
	add_remarks(run, verdict->judging.strict);
	if (run->status != TARGET_UNJUDGED)
		miss_attribute(run, &verdict->miss, &verdict->attribution);
	causes_explain(run, &verdict->attribution, verdict->causes);
	miss_reopen_causes(run, &verdict->miss, verdict->causes);
	suspects_find(run, &verdict->attribution, &verdict->suspects);
}

static void examine_figures(const struct contract *contract, const struct recording *recording,
			    struct verdict *verdict)
{
	const struct path_evidence *path = verdict->judging.path;

	measured_examine(contract, recording, verdict->judging.benchmark, path, &verdict->run);
	measured_attribute(&verdict->run, path, &verdict->attribution, verdict->causes);
	if (path && verdict->run.status == TARGET_MISSED)
		verdict->suspects = path->suspects;
}

void verdict_reach(const struct contract *contract, const struct recording *recording,
		   struct judging judging, struct verdict *verdict)
{
	struct run *run = &verdict->run;

	memset(verdict, 0, sizeof(*verdict));
	verdict->judging = judging;
	if (judging.benchmark)
		examine_figures(contract, recording, verdict);
	else
		examine_counters(contract, recording, verdict);
	resources_summarise(run, verdict->resources);
	efficiency_summarise(run, verdict->efficiency);
	if (judging.baseline)
		baseline_compare(judging.baseline, run, &verdict->baseline);
	if (judging.sweep)
		sweep_conclude(judging.sweep, &verdict->saturation);

	checklist_answer(verdict);
	findings_raise(verdict);
	waivers_apply(verdict);
	checklist_answer_trades(verdict);
	verdict->outcome = decide(verdict);
	next_step_choose(verdict);
}
