// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "measure/thresholds.h"
#include "gate/run.h"

const struct target_result *run_target(const struct run *run, const char *key)
{
	for (unsigned int i = 0; i < run->target_count; i++)
		if (run->targets[i].target.key && !strcmp(run->targets[i].target.key, key))
			return &run->targets[i];
	return NULL;
}

enum target_status run_target_status(const struct run *run, const struct target_result *result)
{
	enum target_status status = result->status;

	for (result++; result < run->targets + run->target_count && !result->target.key; result++)
		if (result->status > status)
			status = result->status;
	return status;
}

double run_whole_rate(const struct run *run)
{
	const struct span *whole = &run->seen.recording->whole;
	span_value_fn *amount = figures[run->targets[0].target.figure].amount;

	if (run->targets[0].unknown)
		return NAN;
	return ratio(amount(whole), SPAN(whole, CYCLES)) * run->seen.clock_hz;
}

double run_proven_rate(const struct run *run)
{
	double share = INFINITY;

	for (unsigned int i = 0; i < run->target_count; i++) {
		const struct target_result *result = &run->targets[i];

		if (i && result->target.key)
			break;
		if (result->unknown)
			return NAN;
		share = fmin(share,
			     fmin(result->rate.low, result->rate.sustained) / result->target.bound);
	}
	return isinf(share) ? NAN : share * run->targets[0].target.bound;
}

/* Polls aside, as they go on for ever. */
static bool ends_with_reads_out(const struct run *run)
{
	const struct span *total = &run->seen.recording->total;
	const struct span *idle = &run->seen.recording->series.idle_end;
	double poll = ratio(SPAN(idle, BYTES_ISSUED), SPAN(idle, REQUESTS_ISSUED));

	return SPAN(total, OCCUPANCY) > 0 &&
	       SPAN(total, BYTES_ISSUED) - SPAN(total, BYTES_RETIRED) >
		       SPAN(total, OCCUPANCY) * or_zero(poll);
}

bool run_stopped_early(const struct run *run)
{
	enum ending ending = run->seen.recording->facts.ending;
	double idle = observation_idle_end(&run->seen);
	double bar = TARGET_SHARE * run->targets[0].target.bound, mean = run_rate(run)->mean;

	if (ending == ENDING_EXITED && !ends_with_reads_out(run))
		return false;
	/* A workload that had to be stopped was not done, so any idle end that matters is long. */
	return idle > IDLE_END_SHARE ||
	       (ending == ENDING_STOPPED && mean > bar && mean * (1 - idle) < bar);
}

bool run_has_other_contract(const struct run *run)
{
	const char *recorded = run->seen.recording->facts.contract_sha256;

	return *recorded && *run->contract->sha256 && strcmp(recorded, run->contract->sha256);
}

double run_tag_ceiling(const struct run *run)
{
	const struct measurement *m = &run->seen.measurement;

	return ratio(m->payload_rate * m->usable_tags, m->reads.requests_per_s * m->unloaded_s);
}

double run_link_ceiling(const struct run *run)
{
	return ratio(run->seen.measurement.payload_rate, run->seen.measurement.link.utilisation);
}

void run_conclude(struct run *run)
{
	for (unsigned int i = run->contract->rate_is_implied; i < run->target_count; i++)
		if (run->targets[i].status > run->status)
			run->status = run->targets[i].status;
}

void run_examine(const struct contract *contract, const struct recording *recording,
		 struct run *run)
{
	const struct measurement *measurement = &run->seen.measurement;
	struct target targets[CONTRACT_MAX_TARGETS];

	memset(run, 0, sizeof(*run));
	run->contract = contract;
	observe(recording, contract->tolerance, &run->seen);
	if (run->seen.measured)
		workload_compare(contract, run_device(run), measurement, &run->workload);
	derivation_make(contract, run_device(run), measurement, &run->derivation);
	run->target_count = contract_targets(contract, targets);
	for (unsigned int i = 0; i < run->target_count; i++)
		target_judge(&run->seen, contract, run->workload.transfer_bytes, targets[i],
			     &run->targets[i]);
	run_conclude(run);
}
