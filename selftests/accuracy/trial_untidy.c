// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The untidy draw. Each trait is sized, like a tidy departure, to leave a share of the
 * target: over 1 where it should do no harm, under 1 where it should cause a miss. That
 * only spreads the cases. Whether a trial misses, and why, is measured afterwards.
 */
#include "draw.h"

#define HEALTHY_SHARE 0.18
#define RUN_REQUESTS 32000
#define RUN_ROUND_TRIPS 200
#define RUN_PERIODS 24
/* With a slow stretch, interventions cannot be measured over whole batches. */
#define SLOW_RUN_BATCHES 100
#define MIN_WINDOW_CYCLES 2500
#define MAX_BATCH_REQUESTS 2000
#define GLANCE_REQUESTS 3000
#define GLANCE_ROUND_TRIPS 40

static double requests_per_ns(struct rates rates)
{
	return rates.reads_per_ns + rates.writes_per_ns;
}

static double longest_period_ns(const struct settings *device)
{
	double sink = device->sink_pause_ns > 0 ? device->sink_period_ns : 0;
	double core = device->core_pause_ns > 0 ? device->core_period_ns : 0;

	return MAX(sink, core);
}

/* Roughly what share of the target @device carries so far. */
static double glance(struct draw *draw, const struct settings *device)
{
	double ns = MAX(GLANCE_REQUESTS / requests_per_ns(draw->need),
			GLANCE_ROUND_TRIPS * device->rtt_ns);
	uint64_t cycles = cycles_from_ns(MAX(ns, 4 * longest_period_ns(device)));

	return measure_run(draw->model, device, cycles).useful_gb_s / draw->need.useful_gb_s;
}

/* The part of its time that @device must lose to be left with @share of the target. */
static double time_to_lose(struct draw *draw, const struct settings *device, double share,
			   double most)
{
	double least = between(draw, 0.003, 0.05);
	double lost = 1 - share / glance(draw, device);

	return MIN(MAX(lost, least), most);
}

/* One, or an even number, so that an intervention can halve it. */
static unsigned int halvable(double value, unsigned int most)
{
	return value < 1.5 ? 1 : 2 * whole(round(value / 2), most / 2);
}

static double transfers_per_request(const struct draw *draw)
{
	return draw->need.transfers_per_ns / requests_per_ns(draw->need);
}

static void set_batch(struct draw *draw, struct settings *device, double requests)
{
	device->batch = halvable(requests * transfers_per_request(draw), MAX_BATCH_REQUESTS);
	device->depth = MAX(device->depth, 2 * device->batch);
	device->think_ns = 0;
}

static void add_closed_loop(struct draw *draw, struct settings *device, double share)
{
	double requests = between(draw, 32, MAX_BATCH_REQUESTS), carried, batch_ns;

	device->offered_gb_s = 0;
	do {
		set_batch(draw, device, requests);
		carried = glance(draw, device);
		requests *= 2;
	} while (carried < share && requests <= MAX_BATCH_REQUESTS);
	batch_ns = device->batch / draw->need.transfers_per_ns;
	device->think_ns = round(MAX(batch_ns / share - batch_ns / carried, 0));
}

static void add_frames(struct draw *draw, struct settings *device, double share)
{
	set_batch(draw, device, between(draw, 32, MAX_BATCH_REQUESTS));
	device->offered_gb_s = hundredths(share * draw->need.useful_gb_s);
}

static void add_sink_pauses(struct draw *draw, struct settings *device, double share)
{
	double lost = time_to_lose(draw, device, share, 0.8);

	device->sink_period_ns = 100 * round(between(draw, 20, 300));
	device->sink_pause_ns = ceil(MAX(lost * device->sink_period_ns, NS_PER_CYCLE));
}

static void add_core_pauses(struct draw *draw, struct settings *device, double share)
{
	double lost = time_to_lose(draw, device, share, 0.8);

	device->core_period_ns = 100 * round(between(draw, 20, 300));
	device->core_pause_ns = ceil(MAX(lost * device->core_period_ns, NS_PER_CYCLE));
}

static void add_engine_queue(struct draw *draw, struct settings *device, double share)
{
	double reads_per_ns = draw->need.transfers_per_ns * device->read_share / 100;

	device->engine_queue = halvable(share * (reads_per_ns * draw->rtt_ns + 1), DRAW_MAX_TAGS);
}

static void add_issue_rate(struct draw *draw, struct settings *device, double share)
{
	double per_cycle = MAX(draw->need.reads_per_ns, draw->need.writes_per_ns) * NS_PER_CYCLE;
	double cycles = 1 / (share * per_cycle);

	device->issue_cycles = whole(share < 1 ? cycles : floor(cycles), 10000);
}

static void add_port(struct draw *draw, struct settings *device, double share)
{
	double bits = log2(share * draw->need.read_gb_s * NS_PER_CYCLE);

	device->port_bytes = whole(exp2(share < 1 ? round(bits - 0.25) : ceil(bits)), 4096);
}

static void add_descriptors(struct draw *draw, struct settings *device, double share)
{
	(void)share;
	device->overhead_bytes = 16 << pick(draw, 3);
}

static void add_unaligned(struct draw *draw, struct settings *device, double share)
{
	static const unsigned int cuts[] = { 64, 128, SETTINGS_PAGE_BYTES };

	(void)share;
	device->alignment = 4 << 2 * pick(draw, 3);
	device->cut_bytes = cuts[pick(draw, ARRAY_SIZE(cuts))];
}

/* The link sleeps between some or all of the probe's reads. */
static void add_wake_up(struct draw *draw, struct settings *device, double share)
{
	bool is_deep = chance(draw, 0.5);

	(void)share;
	device->aspm = is_deep ? ASPM_L1 : ASPM_L0S;
	device->wake_ns = round(is_deep ? between(draw, 1000, 4000) : between(draw, 64, 512));
	device->sleep_ns = round(device->rtt_ns * between(draw, 0.4, 1));
}

/* clang-format off */
static const struct sizing {
	sizing_fn *apply;
	bool needs_reads;
	bool is_never_sized_to_miss;
} sizings[] = {
	{ .apply = add_closed_loop },
	{ .apply = add_closed_loop },
	{ .apply = add_frames },
	{ .apply = add_sink_pauses, .needs_reads = true },
	{ .apply = add_core_pauses },
	{ .apply = add_engine_queue, .needs_reads = true },
	{ .apply = add_issue_rate },
	{ .apply = add_port, .needs_reads = true },
	{ .apply = add_descriptors },
	{ .apply = add_unaligned },
	{ .apply = add_wake_up, .needs_reads = true, .is_never_sized_to_miss = true },
};

/* clang-format on */

static void draw_trait(struct draw *draw, struct settings *device, double share)
{
	const struct sizing *trait;

	do {
		trait = &sizings[pick(draw, ARRAY_SIZE(sizings))];
	} while ((trait->needs_reads && device->read_share == 0) ||
		 (trait->is_never_sized_to_miss && share < 1));
	trait->apply(draw, device, share);
}

static uint64_t run_cycles(struct draw *draw, const struct settings *device, unsigned int batches)
{
	double carried = glance(draw, device);
	double ns = RUN_REQUESTS / (carried * requests_per_ns(draw->need));
	uint64_t window;

	ns = MAX(ns, RUN_ROUND_TRIPS * device->rtt_ns);
	ns = MAX(ns, RUN_PERIODS * longest_period_ns(device));
	ns = MAX(ns, batches * device->batch / (carried * draw->need.transfers_per_ns));
	window = cycles_from_ns(ns / TRIAL_UNTIDY_WINDOWS);
	return MAX(window, MIN_WINDOW_CYCLES) * TRIAL_UNTIDY_WINDOWS;
}

static enum part draw_part(struct draw *draw, const struct settings *device)
{
	enum part last = device->read_share > 0 ? PART_SINK : PART_CORE;

	return PART_SUPPLY + pick(draw, last - PART_SUPPLY + 1);
}

/* What @part passes at the target. */
static double part_gb_s(const struct draw *draw, enum part part)
{
	if (part == PART_COMPLETER || part == PART_SINK)
		return draw->need.read_gb_s;
	return part == PART_SUPPLY ? draw->need.useful_gb_s : draw->need.payload_gb_s;
}

/* One to four stops. The last is over two windows before the run is. */
static void add_hiccups(struct draw *draw, struct settings *device, double share, double run_ns)
{
	unsigned int count = chance(draw, 0.5) ? 1 : 2 + pick(draw, 3);
	double lost = time_to_lose(draw, device, share, share < 1 ? 0.55 : 0.1);
	double period = ceil(run_ns / count);

	device->slow_for_ns = ceil(lost * period);
	device->slow_at_ns = round(period * between(draw, 0.1, 0.75 - lost));
	device->slow_period_ns = count > 1 ? period : 0;
	device->slow = draw_part(draw, device);
}

static void add_slow_stretch(struct draw *draw, struct settings *device, bool harms, double run_ns)
{
	double share = harms ? between(draw, 0.5, 1) : between(draw, 1.03, 1.5);

	if (chance(draw, harms ? 0.3 : 0.8)) {
		add_hiccups(draw, device, share, run_ns);
		return;
	}
	device->slow = draw_part(draw, device);
	device->slow_at_ns = round(run_ns * between(draw, 0.35, 0.87));
	if (harms && chance(draw, 0.4))
		return; /* it hangs */
	if (harms)
		share = between(draw, 0.15, 0.9);
	device->slow_gb_s = hundredths(share * part_gb_s(draw, device->slow));
}

static void draw_untidy_design(struct draw *draw, struct trial *trial, bool is_healthy)
{
	struct settings *design = &trial->design;

	settings_init(design);
	design->seed = trial->seed;
	draw_workload(draw, design);
	/* A run holds too few of these for a mix of sizes or directions to come out as declared. */
	if (chance(draw, 0.08)) {
		design->transfer = (struct size_mix){ 1, { 16384 << 2 * pick(draw, 2) }, { 100 } };
		design->read_share = 100;
	}
	draw_design(draw, trial);
	if (is_healthy) {
		design->tags = whole(1.4 * design->tags, DRAW_MAX_TAGS);
		design->ten_bit_tags = design->tags > 256;
	}
}

void trial_draw_untidy(struct trial *trial, uint32_t seed, struct model *model)
{
	struct draw draw = { .random = random_seeded(seed, 6), .model = model };
	struct settings *device = &trial->deployed;
	bool is_healthy = chance(&draw, HEALTHY_SHARE), slow_harms = false, is_slow;
	unsigned int departures = chance(&draw, 0.25) ? 2 : 1;

	*trial = (struct trial){ .seed = seed };
	draw_untidy_design(&draw, trial, is_healthy);
	*device = trial->design;
	draw_spare_room(&draw, device);
	for (unsigned int left = 1 + pick(&draw, 2); left; left--)
		draw_trait(&draw, device, between(&draw, 1.03, 1.8));
	for (unsigned int left = is_healthy ? 0 : departures; left; left--) {
		double kind = random_unit(&draw.random);

		if (kind < 0.5)
			draw_trait(&draw, device, between(&draw, 0.4, 1));
		else if (kind < 0.75)
			draw_departure(&draw, device);
		else
			slow_harms = true;
	}
	/* A departure may have opened the loop, and a batch may have needed a deeper queue. */
	if (device->offered_gb_s > 0)
		device->think_ns = 0;
	trial->design.depth = MAX(trial->design.depth, device->depth);
	if (device->overhead_bytes && !trial->design.overhead_bytes)
		trial->useful_basis = true;

	is_slow = slow_harms || chance(&draw, is_healthy ? 0.35 : 0.1);
	trial->cycles = run_cycles(&draw, device, is_slow ? SLOW_RUN_BATCHES : RUN_PERIODS);
	if (is_slow)
		add_slow_stretch(&draw, device, slow_harms, (double)trial->cycles * NS_PER_CYCLE);
}
