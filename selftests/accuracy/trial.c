// SPDX-License-Identifier: GPL-2.0-or-later
#include "draw.h"

#define CEILING_REQUESTS 3000

static void size_read_credits(struct draw *draw, struct settings *device, double share)
{
	device->nph = whole(share * draw->need.reads_per_ns * device->credit_return_ns, 1024);
}

static void size_write_credits(struct draw *draw, struct settings *device, double share)
{
	double ns = share * device->credit_return_ns;

	if (chance(draw, 0.5))
		device->ph = whole(ns * draw->need.writes_per_ns, 1024);
	else
		device->pd = MAX(whole(ns * draw->need.write_gb_s / 16, 16384), device->mps / 16);
}

static void size_credits(struct draw *draw, struct settings *device, double share)
{
	if (chance(draw, device->read_share / 100))
		size_read_credits(draw, device, share);
	else
		size_write_credits(draw, device, share);
}

static void size_buffer(struct draw *draw, struct settings *device, double share)
{
	unsigned int bytes = whole(share * draw->need.read_gb_s * draw->rtt_ns, 1 << 20);

	device->completion_buffer = MAX(roundup(bytes, 64), device->mrrs);
}

static void size_core(struct draw *draw, struct settings *device, double share)
{
	double per_cycle = MAX(draw->need.reads_per_ns, draw->need.writes_per_ns) * NS_PER_CYCLE;

	device->host_accept = MIN(hundredths(MAX(100 * share * per_cycle, 0.1)), 100);
}

static void size_sink(struct draw *draw, struct settings *device, double share)
{
	device->sink_gb_s = hundredths(share * draw->need.read_gb_s);
}

static void size_completer(struct draw *draw, struct settings *device, double share)
{
	device->completer_gb_s = hundredths(share * draw->need.read_gb_s);
}

static void size_throttle(struct draw *draw, struct settings *device, double share)
{
	device->hidden_gb_s = hundredths(share * draw->need.payload_gb_s);
}

/* Writes are posted, so a shallow queue starves only reads. */
static void size_supply(struct draw *draw, struct settings *device, double share)
{
	double reads_in_flight =
		draw->need.transfers_per_ns * device->read_share / 100 * draw->rtt_ns;

	if (device->read_share > 0 && chance(draw, 0.6))
		device->depth = whole(share * reads_in_flight, device->depth);
	else
		device->offered_gb_s = hundredths(share * draw->need.useful_gb_s);
}

static void size_pool(struct draw *draw, struct settings *device, double share)
{
	device->tags = whole(share * draw->need.reads_per_ns * draw->rtt_ns, device->tags);
}

static void stretch_round_trip(struct draw *draw, struct settings *device, double share)
{
	device->rtt_ns = round(draw->rtt_ns * between(draw, 1.2, 1.6) / share);
}

static void shrink_requests(struct draw *draw, struct settings *device, double share)
{
	if (chance(draw, 0.5)) {
		device->mrrs = MAX(device->mrrs / (share < 0.6 ? 4 : 2), 128);
	} else {
		device->mps = 128;
		device->request_limit = REQUEST_LIMIT_MPS;
	}
}

static void disable_tag_space(struct draw *draw, struct settings *device, double share)
{
	(void)draw;
	if (!device->ten_bit_tags || share < 0.6)
		device->ext_tags = 0;
	device->ten_bit_tags = 0;
}

static void train_down(struct draw *draw, struct settings *device, double share)
{
	for (int steps = share < 0.5 ? 2 : 1; steps; steps--) {
		if (device->link.generation > 1 && (device->link.width == 1 || chance(draw, 0.5)))
			device->link.generation--;
		else if (device->link.width > 1)
			device->link.width /= 2;
	}
}

static void add_replays(struct draw *draw, struct settings *device, double share)
{
	device->replay = round(MIN(between(draw, 12, 35) / share, 75));
}

/* clang-format off */
static const struct departure {
	sizing_fn *apply;
	bool needs_reads;
	bool is_resource; /* which may also be finite with room to spare */
} departures[] = {
	{ .apply = train_down },
	{ .apply = add_replays },
	{ .apply = shrink_requests },
	{ .apply = stretch_round_trip, .needs_reads = true },
	{ .apply = disable_tag_space, .needs_reads = true },
	{ .apply = size_pool, .needs_reads = true },
	{ .apply = size_supply },
	{ .apply = size_credits, .is_resource = true },
	{ .apply = size_buffer, .needs_reads = true, .is_resource = true },
	{ .apply = size_core, .is_resource = true },
	{ .apply = size_sink, .needs_reads = true, .is_resource = true },
	{ .apply = size_completer, .needs_reads = true, .is_resource = true },
	{ .apply = size_throttle },
};

/* clang-format on */

static bool departure_fits(const struct departure *departure, const struct settings *device)
{
	return device->read_share > 0 || !departure->needs_reads;
}

void draw_workload(struct draw *draw, struct settings *design)
{
	static const unsigned int sizes[] = { 64, 128, 256, 256, 512, 512, 1024, 1500, 2048, 4096 };
	static const double read_shares[] = { 100, 100, 100, 100, 100, 100, 0, 0, 25, 50, 50, 75 };
	struct size_mix *mix = &design->transfer;

	mix->bytes[0] = sizes[pick(draw, ARRAY_SIZE(sizes))];
	mix->bytes[1] = sizes[pick(draw, ARRAY_SIZE(sizes))];
	if (chance(draw, 0.4) && mix->bytes[0] != mix->bytes[1]) {
		mix->count = 2;
		mix->percent[0] = 10 * (1 + pick(draw, 9));
		mix->percent[1] = 100 - mix->percent[0];
	}
	design->read_share = read_shares[pick(draw, ARRAY_SIZE(read_shares))];
	if (chance(draw, 0.15))
		design->overhead_bytes = 16 << pick(draw, 2);
}

static void draw_platform(struct draw *draw, struct settings *design)
{
	static const struct link_setting links[] = {
		{ 2, 8 }, { 3, 4 },  { 3, 8 },	{ 3, 16 }, { 3, 16 }, { 4, 4 },
		{ 4, 8 }, { 4, 16 }, { 4, 16 }, { 5, 8 },  { 5, 16 }, { 6, 8 },
	};

	design->link = links[pick(draw, ARRAY_SIZE(links))];
	design->link_overhead = round(between(draw, 3, 11));
	design->mps = 128 << pick(draw, 3);
	design->mrrs = 256 << pick(draw, 3);
	design->request_limit = chance(draw, 0.25) ? REQUEST_LIMIT_MPS : REQUEST_LIMIT_MRRS;
	if (chance(draw, 0.3))
		design->completion_bytes = 64 << pick(draw, 2);
	design->rtt_ns = 10 * round(between(draw, 50, 180));
	design->jitter = chance(draw, 0.7) ? round(between(draw, 2, 30)) : 0;
	design->credit_return_ns = 10 * round(between(draw, 15, 60));
}

static struct rates rates_scaled(struct rates rates, double factor)
{
	return (struct rates){
		.payload_gb_s = factor * rates.payload_gb_s,
		.useful_gb_s = factor * rates.useful_gb_s,
		.read_gb_s = factor * rates.read_gb_s,
		.write_gb_s = factor * rates.write_gb_s,
		.reads_per_ns = factor * rates.reads_per_ns,
		.writes_per_ns = factor * rates.writes_per_ns,
		.transfers_per_ns = factor * rates.transfers_per_ns,
	};
}

static void draw_target(struct draw *draw, struct trial *trial)
{
	struct settings roomy = trial->design;

	roomy.tags = DRAW_MAX_TAGS;
	roomy.ten_bit_tags = 1;
	roomy.depth = DRAW_MAX_TAGS;
	draw->rtt_ns = roomy.rtt_ns;
	draw->need = measure_rates(draw->model, &roomy, CEILING_REQUESTS);
	draw->need = rates_scaled(draw->need, between(draw, 0.5, 0.95));
	trial->useful_basis = roomy.overhead_bytes && chance(draw, 0.5);
	trial->target_gb_s = hundredths(trial_rate(trial, draw->need));
}

/* Some designs never had enough tags. */
static void draw_pool(struct draw *draw, struct settings *design)
{
	double tags = draw->need.reads_per_ns * draw->rtt_ns * between(draw, 0.85, 2.5);
	double transfers = draw->need.transfers_per_ns * draw->rtt_ns * between(draw, 3, 10);

	if (chance(draw, 0.4))
		tags = exp2(ceil(log2(MAX(tags, 1))));
	if (design->read_share > 0)
		design->tags = whole(tags, DRAW_MAX_TAGS);
	design->ten_bit_tags = design->tags > 256;
	design->depth = MAX(whole(transfers, 2048), 16);
}

void draw_design(struct draw *draw, struct trial *trial)
{
	draw_platform(draw, &trial->design);
	draw_target(draw, trial);
	draw_pool(draw, &trial->design);
}

void draw_spare_room(struct draw *draw, struct settings *device)
{
	for (size_t i = 0; i < ARRAY_SIZE(departures); i++) {
		const struct departure *departure = &departures[i];

		if (departure->is_resource && departure_fits(departure, device) &&
		    chance(draw, 0.35))
			departure->apply(draw, device, between(draw, 1.1, 3));
	}
	if (chance(draw, 0.2))
		device->replay = hundredths(between(draw, 0.1, 3));
	device->rtt_ns = round(device->rtt_ns * between(draw, 0.92, 1.08));
}

void draw_departure(struct draw *draw, struct settings *device)
{
	const struct departure *departure;

	do {
		departure = &departures[pick(draw, ARRAY_SIZE(departures))];
	} while (!departure_fits(departure, device));
	departure->apply(draw, device, between(draw, 0.4, 1));
}

void trial_draw(struct trial *trial, uint32_t seed, struct model *model)
{
	static const unsigned int counts[] = { 1, 1, 1, 2, 2, 3 };
	struct draw draw = { .random = random_seeded(seed, 3), .model = model };

	*trial = (struct trial){ .seed = seed };
	settings_init(&trial->design);
	trial->design.seed = seed;
	draw_workload(&draw, &trial->design);
	draw_design(&draw, trial);
	trial->deployed = trial->design;
	draw_spare_room(&draw, &trial->deployed);
	for (unsigned int left = counts[pick(&draw, ARRAY_SIZE(counts))]; left; left--)
		draw_departure(&draw, &trial->deployed);
}
