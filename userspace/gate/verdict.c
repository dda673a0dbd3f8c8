// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "gate/checklist.h"
#include "gate/findings.h"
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

static void add_remarks(struct run *run)
{
	const struct recording *recording = run->recording;
	const char *recorded = recording->facts.contract_sha256, *given = run->contract->sha256;

	if (recording->range.chosen)
		notes_add(&run->remarks, "a window was chosen: %s to %s of a run of %s",
			  format_time(recording->range.from_s).text,
			  format_time(fmin(recording->range.to_s, recording->length_s)).text,
			  format_time(recording->length_s).text);
	if (*recorded && *given && strcmp(recorded, given))
		notes_add(&run->remarks,
			  "this contract is not the one that was given at recording");
	if (*recording->facts.load)
		notes_add(&run->remarks, "the run judged is the sweep's step at load %s",
			  recording->facts.load);
	if (recording->dropped)
		notes_add(&run->remarks, "%" PRIu64 " snapshots were lost, which lengthens windows",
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

void verdict_reach(const struct contract *contract, const struct recording *recording,
		   const struct sweep *sweep, unsigned int date, struct verdict *verdict)
{
	struct run *run = &verdict->run;

	memset(verdict, 0, sizeof(*verdict));
	verdict->sweep = sweep;
	verdict->date = date;
	run_examine(contract, recording, run);
	add_remarks(run);
	if (run->target != TARGET_UNJUDGED)
		attribution_make(run, &verdict->attribution);
	causes_explain(run, &verdict->attribution, verdict->causes);
	resources_summarise(run, verdict->resources);
	efficiency_summarise(run, verdict->efficiency);
	if (sweep)
		sweep_conclude(sweep, &verdict->saturation);

	checklist_answer(verdict);
	findings_raise(verdict);
	waivers_apply(verdict);
	checklist_answer_trades(verdict);
	verdict->outcome = decide(verdict);
	findings_choose_next_step(verdict);
}
