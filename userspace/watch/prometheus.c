// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "measure/span.h"
#include "watch/prometheus.h"

#define PREFIX "pcie_gate_"

/* X(ID, name, help). A name that ends in _total is a counter, and any other a gauge. */
/* clang-format off */
#define METRIC_TABLE(X) \
	X(UP, "up", "Whether the device can be read") \
	X(RESETS, "resets_total", "Resets, clears and returns of the device") \
	X(INVALID, "invalid_intervals_total", "Intervals whose counters were invalid") \
	X(VALID, "counters_valid", "Whether the counters of the latest interval can be trusted") \
	X(CLOCK, "clock_hertz", "Rate at which the device's cycles count") \
	X(SPEED, "link_transfers_per_second", "Negotiated speed of a lane") \
	X(MAX_SPEED, "link_max_transfers_per_second", "Top speed of a lane of the device") \
	X(LANES, "link_lanes", "Negotiated width of the link") \
	X(MAX_LANES, "link_max_lanes", "Greatest width of the device") \
	X(TRAINED_DOWN, "link_trained_down", "Whether the link is below the device's capability") \
	X(MPS, "mps_bytes", "Negotiated Max Payload Size") \
	X(MRRS, "mrrs_bytes", "Max Read Request Size") \
	X(TAGS, "tags", "Size of the tag pool") \
	X(USABLE, "usable_tags", "The lesser of the pool and the enabled tag space") \
	X(TARGET, "target_bytes_per_second", "Target rate set in sysfs") \
	X(UNLOADED, "unloaded_round_trip_seconds", "Round trip of reads into an empty pool") \
	X(REQUIRED, "required_tags", "Tags that the target rate needs") \
	X(UNDERSIZED, "undersized", "Whether the target needs more tags than are usable") \
	X(READ, "read_bytes_per_second", "Read payload rate in the latest interval") \
	X(WRITE, "write_bytes_per_second", "Write payload rate in the latest interval") \
	X(OCCUPANCY, "occupancy_mean_tags", "Mean tags in use in the latest interval") \
	X(PEAK, "occupancy_max_tags", "Most tags in use in the latest interval") \
	X(LOADED, "loaded_round_trip_seconds", "Mean round trip in the latest interval")
/* clang-format on */

#define METRIC_ID(ID, name, help) ID,
#define METRIC_ROW(ID, name, help) [ID] = { name, help },

enum metric {
	METRIC_TABLE(METRIC_ID) METRIC_COUNT
};

static const struct {
	const char *name, *help;
} metrics[] = { METRIC_TABLE(METRIC_ROW) };

static double trained_down(const struct hop *hop)
{
	if (hop_trained_down(hop))
		return 1;
	return isnan(link_capacity(hop->link) + link_capacity(hop->max_link)) ? NAN : 0;
}

static bool has_reading(const struct device_status *device)
{
	return device->up && device->reading.status == READING_OK;
}

static double metric_value(const struct device_status *device, unsigned int metric)
{
	const struct reading *reading = &device->reading;
	const struct hop *hop = &device->path.hop[0];
	double spare_tags = device->usable_tags - device->required_tags;
	const double values[METRIC_COUNT] = {
		[UP] = device->up,
		[RESETS] = (double)device->resets,
		[INVALID] = (double)device->invalid_intervals,
		[VALID] = reading->status == READING_RESET ? NAN : (double)has_reading(device),
		[CLOCK] = known(device->info.clock_hz),
		[SPEED] = link_speed_gts(hop->link) * 1e9,
		[MAX_SPEED] = link_speed_gts(hop->max_link) * 1e9,
		[LANES] = known(hop->link.width),
		[MAX_LANES] = known(hop->max_link.width),
		[TRAINED_DOWN] = trained_down(hop),
		[MPS] = known(hop->mps_bytes),
		[MRRS] = known(hop->mrrs_bytes),
		[TAGS] = known(device->info.tags),
		[USABLE] = device->usable_tags,
		[TARGET] = device->target_rate,
		[UNLOADED] = device->unloaded_s,
		[REQUIRED] = device->required_tags,
		[UNDERSIZED] = isnan(spare_tags) ? NAN : (double)(spare_tags < 0),
		[READ] = reading->figure[FIGURE_READ_RATE],
		[WRITE] = reading->figure[FIGURE_WRITE_RATE],
		[OCCUPANCY] = reading->figure[FIGURE_OCCUPANCY_MEAN],
		[PEAK] = reading->figure[FIGURE_OCCUPANCY_PEAK],
		[LOADED] = reading->figure[FIGURE_LOADED_ROUND_TRIP],
	};

	if ((metric >= VALID && !device->up) || (metric >= READ && !has_reading(device)))
		return NAN;
	return values[metric];
}

static double total_value(const struct device_status *device, unsigned int id)
{
	if (id == PERF_EVIDENCE_COMPLETIONS_FAILED && device->up && device->total.value[id] > 0)
		return device->total.value[id];
	return has_reading(device) ? device->total.value[id] : NAN;
}

/* The intervals in which these move are invalid, so their totals would always be zero. */
static bool is_health_counter(unsigned int id)
{
	return id == PERF_EVIDENCE_STALL_OVERLAP || id == PERF_EVIDENCE_STALL_WHILE_ISSUING ||
	       id == PERF_EVIDENCE_OCCUPANCY_OVER_POOL;
}

struct page {
	FILE *out;
	const struct device_status *devices;
	unsigned int count;
};

static void print_heading(FILE *out, const char *name, const char *help)
{
	fprintf(out, "# HELP " PREFIX "%s %s\n# TYPE " PREFIX "%s %s\n", name, help, name,
		strstr(name, "_total") ? "counter" : "gauge");
}

static void print_family(const struct page *page, const char *name, const char *help,
			 double (*get)(const struct device_status *, unsigned int), unsigned int id)
{
	bool started = false;

	for (unsigned int i = 0; i < page->count; i++) {
		double value = get(&page->devices[i], id);

		if (!isfinite(value))
			continue;
		if (!started)
			print_heading(page->out, name, help);
		started = true;
		fprintf(page->out, PREFIX "%s{address=\"%s\"} %.15g\n", name,
			address_format(page->devices[i].address).text, value);
	}
}

static void print_identities(const struct page *page)
{
	print_heading(page->out, "device_info", "What the counter block says of itself");
	for (unsigned int i = 0; i < page->count; i++) {
		const struct device_status *device = &page->devices[i];

		if (device->up)
			fprintf(page->out,
				PREFIX "device_info{address=\"%s\",build_id=\"0x%llx\","
				       "simulated=\"%s\"} 1\n",
				address_format(device->address).text,
				(unsigned long long)device->info.build_id,
				device->info.flags & PERF_EVIDENCE_FLAG_SIMULATED ? "true" :
										    "false");
	}
}

void prometheus_print(FILE *out, const struct device_status *devices, unsigned int count,
		      time_t now)
{
	const struct page page = { out, devices, count };
	char name[80];

	print_heading(out, "sample_timestamp_seconds", "When these metrics were taken");
	fprintf(out, PREFIX "sample_timestamp_seconds %lld\n", (long long)now);
	print_heading(out, "devices", "Devices seen since monitoring began");
	fprintf(out, PREFIX "devices %u\n", count);
	print_identities(&page);
	for (unsigned int id = 0; id < METRIC_COUNT; id++)
		print_family(&page, metrics[id].name, metrics[id].help, metric_value, id);
	for (unsigned int id = 0; id < PERF_EVIDENCE_NR_COUNTERS; id++)
		if (counter_table[id].kind == PERF_EVIDENCE_KIND_SUM && !is_health_counter(id))
			print_family(&page, TEXT_SET(name, "%s_total", counter_table[id].name),
				     counter_table[id].meaning, total_value, id);
}
