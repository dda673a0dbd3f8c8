// SPDX-License-Identifier: GPL-2.0-or-later
#include "workload.h"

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
		.overhead_left = workload->settings->overhead_bytes,
	};
}

unsigned int workload_supply(struct workload *workload, uint64_t now)
{
	unsigned int depth = workload->settings->depth, drops = 0;

	if (workload->settings->offered_gb_s == 0) {
		while (workload->outstanding < depth)
			admit(workload, draw_size(workload));
		return 0;
	}
	while (pipe_is_ready(&workload->offered, now)) {
		unsigned int bytes = draw_size(workload);

		pipe_pass(&workload->offered, now, pipe_ticks(&workload->offered, bytes));
		if (workload->outstanding < depth)
			admit(workload, bytes);
		else
			drops++;
	}
	return drops;
}
