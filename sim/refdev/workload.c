// SPDX-License-Identifier: GPL-2.0-or-later
#include "workload.h"

void workload_start(struct workload *workload, const struct settings *settings)
{
	workload->settings = settings;
	workload->random = random_seeded(settings->seed, 2);
	workload->addresses = random_seeded(settings->seed, 5);
	pipe_set_rate(&workload->offered, settings->offered_gb_s);
}

static uint32_t draw_address(struct workload *workload)
{
	unsigned int alignment = workload->settings->alignment, address;

	if (alignment == SETTINGS_PAGE_BYTES)
		return 0;
	address = SETTINGS_PAGE_BYTES * random_unit(&workload->addresses);
	return address & ~(alignment - 1);
}

static unsigned int draw_size(struct workload *workload)
{
	const struct size_mix *mix = &workload->settings->transfer;
	double percent = mix->count > 1 ? 100 * random_unit(&workload->random) : 0;
	unsigned int i = 0;

	while (i + 1 < mix->count && percent >= mix->percent[i])
		percent -= mix->percent[i++];
	return mix->bytes[i];
}

/* The direction does not depend on @bytes, so both directions get the same mix of sizes. */
static void admit(struct workload *workload, unsigned int bytes)
{
	double share = workload->settings->read_share / 100;
	bool is_read = share > 0 && workload->read_lead <= 0;
	struct transfer_queue *queue = is_read ? &workload->reads : &workload->writes;

	workload->read_lead += bytes * (is_read - share);
	workload->outstanding++;
	queue->ring[(queue->first + queue->count++) % SETTINGS_MAX_DEPTH] = (struct transfer){
		.number = workload->arrivals++,
		.data_left = bytes,
		.overhead_left = queue->since_overhead ? 0 : workload->settings->overhead_bytes,
		.address = draw_address(workload),
	};
	if (++queue->since_overhead == workload->settings->overhead_every)
		queue->since_overhead = 0;
}

/* Offered batches are evenly spaced, whatever sizes they turn out to hold. */
static bool start_batch(struct workload *workload, uint64_t now)
{
	const struct settings *settings = workload->settings;
	struct pipe *offered = &workload->offered;

	if (settings->offered_gb_s > 0) {
		if (!pipe_is_ready(offered, now))
			return false;
		pipe_pass(offered, now,
			  settings->batch * size_mix_mean(&settings->transfer) *
				  offered->ticks_per_byte);
	} else if (workload->outstanding || now < workload->thinks_until) {
		return false;
	}
	workload->batch_left = settings->batch;
	workload->batches++;
	return true;
}

static bool transfer_is_due(struct workload *workload, uint64_t now)
{
	const struct settings *settings = workload->settings;

	if (settings->offered_gb_s == 0 && workload->outstanding >= settings->depth)
		return false;
	if (settings->batch)
		return workload->batch_left || start_batch(workload, now);
	return pipe_is_ready(&workload->offered, now);
}

unsigned int workload_supply(struct workload *workload, struct pace *pace, uint64_t now)
{
	unsigned int drops = 0;

	while (pace_is_ready(pace, now) && transfer_is_due(workload, now)) {
		unsigned int bytes = draw_size(workload);

		pipe_pass_bytes(&pace->pipe, now, bytes);
		if (workload->settings->batch)
			workload->batch_left--;
		else
			pipe_pass_bytes(&workload->offered, now, bytes);
		if (workload->outstanding < workload->settings->depth)
			admit(workload, bytes);
		else
			drops++;
	}
	return drops;
}

void workload_finish_transfer(struct workload *workload, uint64_t now)
{
	double think_ns = workload->settings->think_ns;

	if (!--workload->outstanding && think_ns > 0)
		workload->thinks_until = now + cycles_from_ns(think_ns) * TICKS_PER_CYCLE;
}
