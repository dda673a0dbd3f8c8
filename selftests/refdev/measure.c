// SPDX-License-Identifier: GPL-2.0-or-later
#include "measure.h"

#define WARM_ROUND_TRIPS 16
#define WARM_DEPTHS 4
/* Deep queues of huge transfers settle long before they have turned over. */
#define WARM_REQUESTS_AT_MOST 50000
/* Reads come in bursts, a round trip apart, and a part of a burst must not matter. */
#define MEASURED_ROUND_TRIPS 100

static uint64_t count_requests(const struct model_totals *totals)
{
	return totals->requests + totals->writes;
}

bool measure_is_warm(const struct model_totals *totals, const struct settings *settings)
{
	double slowest_ns = MAX(settings->rtt_ns, settings->credit_return_ns);

	if (totals->cycles < WARM_ROUND_TRIPS * cycles_from_ns(slowest_ns))
		return false;
	return totals->transfers >= (uint64_t)WARM_DEPTHS * settings->depth ||
	       count_requests(totals) >= WARM_REQUESTS_AT_MOST;
}

static void run(struct model *model, uint64_t cycles)
{
	while (cycles--) {
		struct block_taps taps = { 0 };

		model_step(model, &taps);
	}
}

struct rates measure_rates(struct model *model, const struct settings *settings, uint64_t requests)
{
	const struct model_totals *totals = model_totals(model);
	uint64_t round_trip = cycles_from_ns(settings->rtt_ns);
	struct config_space config;
	struct model_totals start;
	struct negotiated terms;
	double ns, bytes;

	config_space_init(&config, settings);
	terms = config_space_negotiated(&config);
	model_start(model, settings, &terms);
	while (!measure_is_warm(totals, settings))
		run(model, round_trip);
	start = *totals;
	run(model, MEASURED_ROUND_TRIPS * round_trip);
	while (count_requests(totals) - count_requests(&start) < requests)
		run(model, round_trip);

	ns = (double)(totals->cycles - start.cycles) * NS_PER_CYCLE;
	bytes = totals->bytes + totals->write_bytes - start.bytes - start.write_bytes;
	return (struct rates){
		.payload_gb_s = bytes / ns,
		.useful_gb_s = (bytes - (totals->overhead_bytes - start.overhead_bytes)) / ns,
	};
}
