// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "gate/run.h"
#include "measure/thresholds.h"
#include "measure/validity.h"

bool run_writes_unseen(const struct run *run)
{
	return run->contract->read_share < 1 && isnan(run->measurement.writes.rate);
}

double run_tag_ceiling(const struct run *run)
{
	const struct measurement *m = &run->measurement;

	return ratio(m->payload_rate * m->usable_tags, m->reads.requests_per_s * m->unloaded_s);
}

double run_link_ceiling(const struct run *run)
{
	return ratio(run->measurement.payload_rate, run->measurement.link.utilisation);
}

static void measure_rate(struct run *run)
{
	const struct contract *contract = run->contract;
	bool useful = contract->basis == BASIS_USEFUL;
	bool overhead_unseen = useful && isnan(span_useful_bytes(run_span(run)));
	struct estimate rate = steadiness_rate(run->recording, &run->steadiness,
					       useful && !overhead_unseen ? span_useful_bytes :
									    span_payload_bytes);
	double half_width = estimate_half_width(rate);

	run->rate_at_most = rate.value + half_width;
	if (run_writes_unseen(run)) {
		run->rate_unknown = "writes are not tapped";
		run->rate_at_most = ratio(run->rate_at_most, contract->read_share);
	} else if (overhead_unseen) {
		run->rate_unknown = "descriptor and status bytes are not tapped";
	} else {
		run->rate = rate.value;
		run->rate_low = rate.value - half_width;
		run->rate_high = rate.value + half_width;
	}
}

static enum target_status judge_target(const struct run *run)
{
	double bar = TARGET_SHARE * (double)run->contract->rate_bytes_per_s;

	if (run->problems.count || run->steadiness.faults.count)
		return TARGET_UNJUDGED;
	if (run->rate_low > bar)
		return TARGET_MET;
	return run->rate_at_most < bar ? TARGET_MISSED : TARGET_INCONCLUSIVE;
}

static void forget_counters(struct steadiness *steadiness)
{
	steadiness->trimmed_share = NAN;
	steadiness->lowest_share = NAN;
	steadiness->rate_drift = NAN;
	for (unsigned int id = 0; id < PERF_EVIDENCE_NR_COUNTERS; id++)
		steadiness->span.value[id] = NAN;
}

void run_examine(const struct contract *contract, const struct recording *recording,
		 struct run *run)
{
	memset(run, 0, sizeof(*run));
	run->contract = contract;
	run->recording = recording;
	run->rate = NAN;
	run->rate_low = NAN;
	run->rate_high = NAN;
	run->rate_at_most = NAN;
	run->measured = validity_check(recording, &run->problems, &run->remarks);
	if (run->measured)
		steadiness_judge(recording, contract->tolerance, &run->steadiness);
	else
		forget_counters(&run->steadiness);
	measurement_take(recording, run_span(run), &run->measurement);
	if (run->measured) {
		workload_compare(contract, run_device(run), &run->measurement, &run->workload);
		measure_rate(run);
	} else {
		run->measurement.unloaded_s = NAN;
		run->measurement.unloaded_samples = NAN;
	}
	derivation_make(contract, run_device(run), run_span(run), &run->measurement,
			&run->derivation);
	run->target = judge_target(run);
}
