// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "gate/target.h"
#include "measure/thresholds.h"

static double upper_end(const struct rate *rate)
{
	return fmax(rate->high, rate->mean);
}

/* How the bytes of a window fall between the directions is the workload's, and is no noise. */
static void take_interval(struct rate *part, struct rate total)
{
	part->low = part->mean * ratio(total.low, total.mean);
	part->high = part->mean * ratio(total.high, total.mean);
}

/* Payload bounds the useful bytes, and the reads' share bounds a run whose writes are unseen. */
static void measure(const struct observation *seen, const struct contract *contract,
		    struct target_result *result)
{
	enum figure_id figure = result->target.figure;
	struct rate rate = observation_rate(seen, figures[figure].amount);
	bool is_total = figure == FIGURE_RATE || figure == FIGURE_USEFUL_RATE;
	double bar = TARGET_SHARE * result->target.bound;

	if (!is_total)
		take_interval(&rate, observation_rate(seen, span_payload_bytes));
	/* The windows of an uneven run differ by more than chance, so its mean decides. */
	if (!seen->steadiness.is_even && rate.low <= bar && bar <= rate.high)
		rate.low = rate.high = NAN;
	if (isnan(rate.mean) && is_total) {
		rate = observation_rate(seen, span_payload_bytes);
		result->unknown = "descriptor and status bytes are not tapped";
	} else if (isnan(rate.mean)) {
		result->unknown = "its tap is not connected";
	}
	result->at_most = upper_end(&rate);
	if (is_total && contract_writes_unseen(contract, &seen->measurement)) {
		result->unknown = "writes are not tapped";
		result->at_most = ratio(result->at_most, contract->read_share);
	}
	if (!result->unknown)
		result->rate = rate;
}

static enum target_status status_of(const struct target_result *result)
{
	const struct rate *rate = &result->rate;
	double bar = TARGET_SHARE * result->target.bound;

	if (result->at_most < bar)
		return TARGET_MISSED;
	if (*rate->why && rate->sustained < bar && rate->mean > bar)
		return TARGET_NOT_SUSTAINED;
	return fmin(rate->low, rate->mean) > bar ? TARGET_MET : TARGET_INCONCLUSIVE;
}

void target_judge(const struct observation *seen, const struct contract *contract,
		  struct target target, struct target_result *result)
{
	*result = (struct target_result){
		.target = target,
		.rate = { .mean = NAN, .low = NAN, .high = NAN, .sustained = NAN, .drift = NAN },
		.at_most = NAN,
	};
	if (!seen->measured)
		return;
	measure(seen, contract, result);
	if (!seen->problems.count && !observation_is_short(seen))
		result->status = status_of(result);
}
