// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "measure/link_use.h"

/* Requests that carry no application bytes are in no bucket. */
static double overhead_reads(const struct span *span)
{
	return SPAN(span, REQUESTS_ISSUED) - span_histogram_total(span, PERF_EVIDENCE_READ_SIZE_32);
}

static double overhead_writes(const struct span *span)
{
	return SPAN(span, WRITES_ISSUED) - span_histogram_total(span, PERF_EVIDENCE_WRITE_SIZE_32);
}

/* Taps above the splitter count bursts, each of which becomes at least this many TLPs. */
static double split_count(double requests, double bytes, unsigned int limit)
{
	return limit && bytes / limit > requests ? bytes / limit : requests;
}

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
		.overhead =
			SPAN(span, READ_OVERHEAD_BYTES) + overhead_reads(span) * cost.completion,
	};
}

static struct link_flow flow_up(const struct span *span, const struct hop *device,
				struct tlp_cost cost)
{
	double written = SPAN(span, BYTES_WRITTEN);
	double reads = cost.request * split_count(SPAN(span, REQUESTS_ISSUED),
						  SPAN(span, BYTES_ISSUED), device->mrrs_bytes);
	double writes = written + cost.request * split_count(SPAN(span, WRITES_ISSUED), written,
							     device->mps_bytes);

	return (struct link_flow){
		.payload = SPAN(span, BYTES_WRITTEN),
		.tlp = reads + or_zero(writes),
		.tlp_most = reads + writes,
		.replayed = SPAN(span, REPLAY_TX_BYTES),
		.overhead = SPAN(span, WRITE_OVERHEAD_BYTES) +
			    (overhead_reads(span) + overhead_writes(span)) * cost.request,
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

double link_use_overhead(const struct link_use *use)
{
	if (!use->hop)
		return NAN;
	return ratio(link_use_busier(use)->overhead, link_use_busier(use)->tlp);
}

struct link_use link_use_measure(const struct recording *recording, const struct span *span,
				 double clock_hz)
{
	const struct hop *hop = path_tightest(&recording->path);
	struct link link = hop ? hop->link : (struct link){};
	struct tlp_cost cost = link_tlp_cost(link, recording->facts.address_bits, false);
	double seconds = SPAN(span, CYCLES) / clock_hz;
	struct link_use use = {
		.hop = hop,
		.raw_bytes = link_raw_rate(link) * seconds,
		.capacity_bytes = link_capacity(link) * seconds,
		.down = flow_down(span, recording->path.hop[0].mps_bytes, cost),
		.up = flow_up(span, &recording->path.hop[0], cost),
	};
	const struct link_flow *flow;

	use.up_is_busier = sent(&use.up) > sent(&use.down);
	flow = link_use_busier(&use);
	use.utilisation = ratio(flow->tlp, use.capacity_bytes);
	use.utilisation_most = ratio(fmax(use.down.tlp_most, flow->tlp), use.capacity_bytes);
	use.with_replays = ratio(flow->tlp + flow->replayed, use.capacity_bytes);
	return use;
}
