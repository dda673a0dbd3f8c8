// SPDX-License-Identifier: GPL-2.0-or-later
#include "link.h"

#define REQUEST_HEADER_BYTES 16 /* with a 64-bit address */
#define COMPLETION_HEADER_BYTES 12
/* Framing, sequence number and LCRC. A flit carries these for all of its TLPs. */
#define FRAME_BYTES 8

/* By generation: a lane sends @block_bits at @gt_s to carry @tlp_bytes. */
static const struct lane_code {
	double gt_s;
	unsigned int block_bits, tlp_bytes;
} lane_codes[] = {
	[1] = { 2.5, 10, 1 },  [2] = { 5, 10, 1 },    [3] = { 8, 130, 16 },
	[4] = { 16, 130, 16 }, [5] = { 32, 130, 16 }, [6] = { 64, 2048, 236 },
};

void link_train(struct link *link, enum link_direction direction, const struct settings *settings,
		const struct negotiated *terms)
{
	const struct lane_code *code = &lane_codes[terms->link.generation];
	double blocks_per_ns = terms->link.width * code->gt_s / code->block_bits;
	double fresh_percent = 100 - settings->link_overhead - settings->replay;

	pipe_set_rate(&link->pipe, blocks_per_ns * code->tlp_bytes * fresh_percent / 100);
	link->replayed_per_byte = settings->replay / fresh_percent;
	link->header_bytes = terms->flit_mode ? 0 : FRAME_BYTES;
	if (direction == LINK_UPSTREAM)
		link->header_bytes += REQUEST_HEADER_BYTES;
	else
		link->header_bytes += COMPLETION_HEADER_BYTES;
}
