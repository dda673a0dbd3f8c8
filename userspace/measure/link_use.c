// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "measure/link_use.h"

static struct link_flow flow_down(const struct span *span, unsigned int mps_bytes,
				  struct tlp_cost cost)
{
	double bytes = SPAN(span, BYTES_RETIRED), requests = SPAN(span, REQUESTS_RETIRED);
	double fewest = SPAN(span, COMPLETIONS), most = fewest;

	if (isnan(fewest)) {
		fewest = fmax(requests, bytes / (mps_bytes ?: LINK_MAX_PAYLOAD_BYTES));
		/* A read that starts between two boundaries takes one completion more. */
		most = requests + bytes / LINK_MIN_COMPLETION_BYTES;
	}
	return (struct link_flow){
		.payload = bytes,
		.tlp = bytes + fewest * cost.completion,
		.tlp_most = bytes + most * cost.completion,
		.replayed = SPAN(span, REPLAY_RX_BYTES),
	};
}

static struct link_flow flow_up(const struct span *span, struct tlp_cost cost)
{
	double reads = SPAN(span, REQUESTS_ISSUED) * cost.request;
	double writes = SPAN(span, BYTES_WRITTEN) + SPAN(span, WRITES_ISSUED) * cost.request;

	return (struct link_flow){
		.payload = SPAN(span, BYTES_WRITTEN),
		.tlp = reads + or_zero(writes),
		.tlp_most = reads + writes,
		.replayed = SPAN(span, REPLAY_TX_BYTES),
	};
}

static double sent(const struct link_flow *flow)
{
	return flow->tlp + or_zero(flow->replayed);
}

const struct link_flow *link_use_busier(const struct link_use *use)
{
	return use->up_is_busier ? &use->up : &use->down;
}

struct link_use link_use_measure(const struct recording *recording, const struct span *span)
{
	const struct hop *hop = path_tightest(&recording->path);
	struct link link = hop ? hop->link : (struct link){};
	struct tlp_cost cost = link_tlp_cost(link, recording->facts.address_bits, false);
	double seconds = SPAN(span, CYCLES) / (double)recording->facts.clock_hz;
	struct link_use use = {
		.hop = hop,
		.raw_bytes = link_raw_rate(link) * seconds,
		.capacity_bytes = link_capacity(link) * seconds,
		.down = flow_down(span, recording->path.hop[0].mps_bytes, cost),
		.up = flow_up(span, cost),
	};
	const struct link_flow *flow;

	use.up_is_busier = sent(&use.up) > sent(&use.down);
	flow = link_use_busier(&use);
	use.utilisation = ratio(flow->tlp, use.capacity_bytes);
	use.utilisation_most = ratio(fmax(use.down.tlp_most, flow->tlp), use.capacity_bytes);
	use.with_replays = ratio(flow->tlp + flow->replayed, use.capacity_bytes);
	return use;
}
