// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "gate/answers.h"
#include "gate/checklist.h"

#define QUESTION_WORKLOAD 1
#define QUESTION_BASIS 9
#define QUESTION_USEFUL_WORK 10
#define QUESTION_LIMIT_TERM 17
#define QUESTION_SATURATION 18
#define QUESTION_TRADES 23

static const struct {
	const char *topic;
	const char *text;
	answer_fn *answer;
	bool needs_counters;
} questions[QUESTION_COUNT] = {
	{ "Workload", "Which sizes, mix and concurrency are declared?", answer_declared_workload,
	  false },
	{ "Workload", "Did the run use that workload?", answer_workload_used, true },
	{ "Workload", "Was it in a steady state?", answer_steady, true },
	{ "Derivation", "What are the deployed rate, round trip and payload?", answer_deployed,
	  true },
	{ "Derivation", "Does the derivation hold at those values?", answer_derivation, true },
	{ "Derivation", "What were the mean and peak occupancy?", answer_occupancy, true },
	{ "Derivation", "Is there margin against a halved payload?", answer_margin, true },
	{ "Derivation", "How many credits do the writes need?", answer_credits, true },
	{ "Efficiency", "Which ratio is reported?", answer_basis, false },
	{ "Efficiency", "How much of the payload is useful work?", answer_useful_work, true },
	{ "Efficiency", "Are encoding and retries left out?", answer_exclusions, true },
	{ "Attribution", "Which stall reason dominates?", answer_dominant_stall, true },
	{ "Attribution", "Is the pool pinned or starving?", answer_pinned, true },
	{ "Attribution", "Were there credit stalls while tags were free?", answer_credit_stalls,
	  true },
	{ "Attribution", "Was the run free of overlapping stalls?", answer_overlap, false },
	{ "Headroom", "How near the limit is the operating point?", answer_operating_point, true },
	{ "Headroom", "Which term is behind the limit?", answer_limit_term, true },
	{ "Headroom", "What saturates first, and how?", answer_saturation, false },
	{ "Instrument", "Do counters move on transfers, and not on valid?", answer_transfers_only,
	  false },
	{ "Instrument", "Are the stall reasons exclusive?", answer_exclusive, false },
	{ "Instrument", "Does no counter feed the data path?", answer_listens_only, false },
	{ "Instrument", "Can counters be cleared and re-based on a chosen window?", answer_rebase,
	  false },
	{ "Closure", "What was traded, and who owns it?", answer_trades, false },
	{ "Closure", "Does a miss have a named cause?", answer_miss, true },
};

const char *source_name(enum answer_source source)
{
	static const char *const names[] = { "measured", "declared", "proved", "not_applicable",
					     "missing" };

	return names[source];
}

static enum answer_source answer_with_no_block(const struct verdict *verdict, unsigned int number,
					       char *text)
{
	const struct contract *contract = verdict->run.contract;
	bool has_workload = contract->transfers.count && !contract->any_direction &&
			    contract->concurrency;

	if (number == QUESTION_BASIS) {
		SAY(text, "the bytes a second that the benchmark counts");
		return SOURCE_DECLARED;
	}
	if (number == QUESTION_WORKLOAD && !has_workload) {
		SAY(text, "[workload] does not declare all three");
		return SOURCE_MISSING;
	}
	if (number == QUESTION_WORKLOAD || number >= QUESTION_TRADES ||
	    (number == QUESTION_LIMIT_TERM && verdict->attribution.count))
		return questions[number - 1].answer(verdict, text);
	SAY(text, "it needs the counter block");
	return SOURCE_MISSING;
}

static void answer(struct verdict *verdict, unsigned int number)
{
	struct question *question = &verdict->questions[number - 1];

	question->topic = questions[number - 1].topic;
	question->text = questions[number - 1].text;
	if (verdict->judging.benchmark) {
		question->source = answer_with_no_block(verdict, number, question->answer);
		return;
	}
	if (questions[number - 1].needs_counters && !verdict->run.seen.measured) {
		question->source = SOURCE_MISSING;
		TEXT_SET(question->answer, "the evidence is invalid");
		return;
	}
	question->source = questions[number - 1].answer(verdict, question->answer);
}

void checklist_answer(struct verdict *verdict)
{
	for (unsigned int number = 1; number <= QUESTION_COUNT; number++)
		if (number != QUESTION_TRADES)
			answer(verdict, number);
}

void checklist_answer_trades(struct verdict *verdict)
{
	answer(verdict, QUESTION_TRADES);
}

bool checklist_lacks(const struct verdict *verdict, unsigned int number)
{
	if (number == QUESTION_SATURATION ||
	    (number == QUESTION_USEFUL_WORK && verdict->run.contract->basis == BASIS_PAYLOAD))
		return false;
	return verdict->questions[number - 1].source == SOURCE_MISSING;
}

const char *checklist_probe_advice(const struct run *run)
{
	if (isnan(run->seen.measurement.round_trip.samples))
		return "connect the tag_ids tap, which times the round trip";
	if (run->seen.recording->facts.simulated)
		return "record again with --probe 'refload --set depth=1 --cycles 1200000'";
	return "record again with --probe 'COMMAND', where COMMAND makes a few thousand reads, "
	       "one at a time";
}
