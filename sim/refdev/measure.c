// SPDX-License-Identifier: GPL-2.0-or-later
#include "measure.h"

#define WARM_ROUND_TRIPS 16
#define WARM_DEPTHS 4
/* Deep queues of huge transfers settle long before they have turned over. */
#define WARM_REQUESTS_AT_MOST 50000
/* Reads come in bursts, a round trip apart, and a part of a burst must not matter. */
#define MEASURED_ROUND_TRIPS 100
#define RUN_PER_WARM_UP 8

static uint64_t count_requests(const struct model_totals *totals)
{
	return totals->requests + totals->writes;
}

bool measure_is_warm(const struct model_totals *totals, const struct settings *settings)
{
	double slowest_ns = MAX(settings->rtt_ns, settings->credit_return_ns);
	uint64_t depth = settings->batch ? MIN(settings->batch, settings->depth) : settings->depth;

	if (totals->cycles < WARM_ROUND_TRIPS * cycles_from_ns(slowest_ns))
		return false;
	return totals->transfers >= WARM_DEPTHS * depth ||
	       count_requests(totals) >= WARM_REQUESTS_AT_MOST;
}

static void run(struct model *model, uint64_t cycles)
{
	while (cycles--) {
		struct block_taps taps = { 0 };

		model_step(model, &taps);
	}
}

struct rates measure_between(const struct model_totals *from, const struct model_totals *to)
{
	double ns = (double)(to->cycles - from->cycles) * NS_PER_CYCLE;
	struct rates rates = {
		.read_gb_s = (to->bytes - from->bytes) / ns,
		.write_gb_s = (to->write_bytes - from->write_bytes) / ns,
		.reads_per_ns = (to->requests - from->requests) / ns,
		.writes_per_ns = (to->writes - from->writes) / ns,
		.transfers_per_ns = (to->transfers - from->transfers) / ns,
	};

	rates.payload_gb_s = rates.read_gb_s + rates.write_gb_s;
	rates.useful_gb_s = rates.payload_gb_s - (to->overhead_bytes - from->overhead_bytes) / ns;
	return rates;
}

static void start_warm_up(struct model *model, const struct settings *settings)
{
	struct negotiated terms = config_space_at_reset(settings);

	model_start(model, settings, &terms);
	model_time_run(model, PACE_NEVER);
}

struct rates measure_rates(struct model *model, const struct settings *settings, uint64_t requests)
{
	const struct model_totals *totals = model_totals(model);
	uint64_t round_trip = cycles_from_ns(settings->rtt_ns);
	struct model_totals start;

	start_warm_up(model, settings);
	while (!measure_is_warm(totals, settings))
		run(model, round_trip);
	start = *totals;
	run(model, MEASURED_ROUND_TRIPS * round_trip);
	while (count_requests(totals) - count_requests(&start) < requests)
		run(model, round_trip);
	return measure_between(&start, totals);
}

static void run_to_next_batch(struct model *model)
{
	uint64_t batches = model_totals(model)->batches;

	while (model_totals(model)->batches == batches)
		run(model, 1);
}

struct rates measure_run(struct model *model, const struct settings *settings, uint64_t cycles)
{
	/* A part of a batch must not matter; but after a hang or an exit no next one may come. */
	bool whole_batches = settings->batch && !settings->slow && settings->exit_at_ns == 0;
	struct model_totals start;

	start_warm_up(model, settings);
	run(model, cycles / RUN_PER_WARM_UP);
	if (whole_batches)
		run_to_next_batch(model);
	start = *model_totals(model);
	model_time_run(model, start.cycles);
	run(model, cycles);
	if (whole_batches)
		run_to_next_batch(model);
	return measure_between(&start, model_totals(model));
}
