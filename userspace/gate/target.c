// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "base/statistics.h"
#include "gate/target.h"
#include "measure/thresholds.h"

static const char no_overhead_tap[] = "descriptor and status bytes are not tapped";
static const char no_writes_tap[] = "writes are not tapped";

const char *target_status_name(enum target_status status)
{
	static const char *const names[] = { "unjudged", "met", "inconclusive", "not_sustained",
					     "missed" };

	return names[status];
}

static double bar_of(const struct target *target)
{
	return target->bound * (target->sense == AT_LEAST ? TARGET_SHARE : 1 / TARGET_SHARE);
}

void rate_scale(struct rate *rate, double factor)
{
	rate->mean *= factor;
	rate->low *= factor;
	rate->high *= factor;
	rate->sustained *= factor;
}

/* The windows of an uneven run differ by more than chance, so its mean decides. */
static void let_mean_decide(const struct target *target, struct rate *rate)
{
	if (rate->low <= bar_of(target) && bar_of(target) <= rate->high && rate->low < rate->high) {
		rate->low = NAN;
		rate->high = NAN;
	}
}

/* How the bytes of a window fall between the directions is the workload's, and is no noise. */
static void take_interval(struct rate *part, struct rate total)
{
	part->low = part->mean * ratio(total.low, total.mean);
	part->high = part->mean * ratio(total.high, total.mean);
}

/* Payload bounds the useful bytes, and the reads' share bounds a run whose writes are unseen. */
static void measure_rate(const struct observation *seen, const struct contract *contract,
			 double transfer_bytes, struct target_result *result)
{
	enum figure_id figure = result->target.figure;
	struct rate rate = observation_rate(seen, figures[figure].amount);
	bool is_total = figure == FIGURE_RATE || figure == FIGURE_USEFUL_RATE ||
			figure == FIGURE_TRANSFER_RATE;

	if (!is_total)
		take_interval(&rate, observation_rate(seen, span_payload_bytes));
	if (isnan(rate.mean) && is_total) {
		rate = observation_rate(seen, span_payload_bytes);
		result->unknown = no_overhead_tap;
	} else if (isnan(rate.mean)) {
		bool writes = figure != FIGURE_USEFUL_READ_PART;

		result->unknown = writes && isnan(seen->measurement.writes.rate) ? no_writes_tap :
										   no_overhead_tap;
	}
	if (figures[figure].unit == UNIT_TRANSFERS)
		rate_scale(&rate, 1 / transfer_bytes);
	if (!seen->steadiness.is_even)
		let_mean_decide(&result->target, &rate);
	result->at_best = fmax(rate.high, rate.mean);
	if (is_total && contract_writes_unseen(contract, &seen->measurement)) {
		result->unknown = no_writes_tap;
		result->at_best = ratio(result->at_best, contract->read_share);
	}
	if (!result->unknown)
		result->rate = rate;
}

/* Of a figure that is a fraction, over @count of the judged windows from @first. */
static struct estimate estimate_fraction(const struct observation *seen, enum figure_id figure,
					 double transfer_bytes, unsigned int first,
					 unsigned int count)
{
	const struct window *windows = seen->recording->series.window + seen->steadiness.first;
	double parts[SERIES_MAX_WINDOWS], wholes[SERIES_MAX_WINDOWS];

	for (unsigned int i = 0; i < count; i++) {
		struct fraction fraction =
			figures[figure].fraction(&windows[first + i].span, transfer_bytes);

		parts[i] = fraction.part;
		wholes[i] = fraction.whole;
	}
	return statistics_serial_ratio(parts, wholes, count);
}

static void set_mean(struct rate *rate, double mean, double half_width)
{
	rate->mean = mean;
	rate->low = half_width > mean ? 0 : mean - half_width;
	rate->high = mean + half_width;
	rate->sustained = mean;
}

/* A drop counts wherever in the run it falls, and one that was counted is no matter of chance. */
static void measure_loss(const struct observation *seen, const struct contract *contract,
			 double transfer_bytes, struct target_result *result)
{
	const struct span *total = &seen->recording->total;
	struct fraction lost = figures[FIGURE_LOSS].fraction(total, transfer_bytes);
	struct rate rate = result->rate;

	set_mean(&rate, ratio(lost.part, lost.whole),
		 estimate_half_width(estimate_fraction(seen, FIGURE_LOSS, transfer_bytes, 0,
						       seen->steadiness.count)));
	if (!seen->steadiness.is_even || rate.mean > bar_of(&result->target))
		let_mean_decide(&result->target, &rate);
	result->at_best = fmin(rate.low, rate.mean);
	if (isnan(lost.part)) {
		result->unknown = "drops are not tapped";
	} else if (lost.part > 0 && contract_writes_unseen(contract, &seen->measurement)) {
		result->unknown = no_writes_tap;
		result->at_best *= contract->read_share;
	} else if (lost.part > 0 && isnan(span_useful_bytes(total))) {
		result->unknown = no_overhead_tap;
	} else {
		result->rate = rate;
	}
}

/* A queue that is still growing is taken to grow by as much again. */
static void allow_for_growth(const struct observation *seen, struct rate *rate)
{
	unsigned int count = seen->steadiness.count;
	struct estimate early = estimate_fraction(seen, FIGURE_LATENCY, NAN, 0, count / 2);
	struct estimate late =
		estimate_fraction(seen, FIGURE_LATENCY, NAN, count / 2, count - count / 2);
	double change = late.value - early.value;

	rate->drift = ratio(change, early.value);
	if (!(rate->drift > seen->tolerance && change > DRIFT_ERRORS * early.error))
		return;
	rate->sustained = (late.value + change) / seen->clock_hz;
	TEXT_SET(rate->why, "the round trip rose by %s between the halves of the run",
		 format_percent(rate->drift).text);
}

/* A queue can come and go while the rate stays level. */
static bool latency_is_even(const struct observation *seen)
{
	const struct window *windows = seen->recording->series.window + seen->steadiness.first;
	double least = NAN, most = NAN;

	for (unsigned int i = 0; i < seen->steadiness.count; i++) {
		struct fraction cycles = figures[FIGURE_LATENCY].fraction(&windows[i].span, NAN);

		least = fmin(least, ratio(cycles.part, cycles.whole));
		most = fmax(most, ratio(cycles.part, cycles.whole));
	}
	return seen->steadiness.is_even && least >= DIP_SHARE * most;
}

static void measure_latency(const struct observation *seen, struct target_result *result)
{
	struct estimate cycles =
		estimate_fraction(seen, FIGURE_LATENCY, NAN, 0, seen->steadiness.count);
	struct rate *rate = &result->rate;

	set_mean(rate, figure_value(FIGURE_LATENCY, &seen->measurement),
		 estimate_half_width(cycles) / seen->clock_hz);
	allow_for_growth(seen, rate);
	if (!latency_is_even(seen))
		let_mean_decide(&result->target, rate);
	result->at_best = fmin(rate->low, rate->mean);
	if (isnan(rate->mean))
		result->unknown = "no read was answered";
}

static bool meets(const struct target *target, double value)
{
	return target->sense == AT_LEAST ? value > bar_of(target) : value <= bar_of(target);
}

enum target_status target_status_of(const struct target_result *result)
{
	const struct target *target = &result->target;
	const struct rate *rate = &result->rate;
	double worst = target->sense == AT_LEAST ? rate->low : rate->high;

	if (!isnan(result->at_best) && !meets(target, result->at_best))
		return TARGET_MISSED;
	if (*rate->why && !meets(target, rate->sustained) && meets(target, rate->mean))
		return TARGET_NOT_SUSTAINED;
	return meets(target, isnan(worst) ? rate->mean : worst) ? TARGET_MET : TARGET_INCONCLUSIVE;
}

void target_judge(const struct observation *seen, const struct contract *contract,
		  double transfer_bytes, struct target target, struct target_result *result)
{
	*result = (struct target_result){
		.target = target,
		.rate = { .mean = NAN, .low = NAN, .high = NAN, .sustained = NAN, .drift = NAN },
		.at_best = NAN,
	};
	if (!seen->measured)
		return;
	if (target.figure == FIGURE_LOSS)
		measure_loss(seen, contract, transfer_bytes, result);
	else if (target.figure == FIGURE_LATENCY)
		measure_latency(seen, result);
	else
		measure_rate(seen, contract, transfer_bytes, result);
	if (!seen->problems.count && !observation_is_short(seen))
		result->status = target_status_of(result);
}
