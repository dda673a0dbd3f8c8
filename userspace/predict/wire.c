// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "predict/wire.h"

/* A mean is noisy and rounded, and must not spill a read into one more completion. */
#define SIZE_SLACK 1.03

/* Completions for each read, if reads are @size times as large and are cut at @piece bytes. */
static double completions_per_read(const struct direction *reads, double size, double piece)
{
	double mean = 0, count = 0;

	for (unsigned int i = 0; i < PERF_EVIDENCE_SIZE_BUCKETS; i++)
		mean += reads->size_share[i] * bucket_bytes(i);
	/* The histogram gives only upper ends, so the sizes are shrunk to fit their mean. */
	size *= fmin(reads->request_bytes / mean, 1);
	for (unsigned int i = 0; i < PERF_EVIDENCE_SIZE_BUCKETS; i++)
		count += reads->size_share[i] * ceil(size * bucket_bytes(i) / piece / SIZE_SLACK);
	return count;
}

/* The largest cut that explains the completions counted as well as any other does. */
static double completion_piece(const struct observation *seen, double completions)
{
	const struct direction *reads = &seen->measurement.reads;
	double data_reads =
		span_histogram_total(&seen->measurement.span, PERF_EVIDENCE_READ_SIZE_32);
	double descriptors = SPAN(&seen->measurement.span, REQUESTS_ISSUED) - data_reads;
	double each = (completions - descriptors) / data_reads;
	unsigned int best = seen->recording->path.hop[0].mps_bytes ?: LINK_MAX_PAYLOAD_BYTES;

	for (unsigned int piece = best / 2; piece >= LINK_MIN_COMPLETION_BYTES; piece /= 2)
		if (fabs(completions_per_read(reads, 1, piece) - each) <
		    fabs(completions_per_read(reads, 1, best) - each))
			best = piece;
	return best;
}

/* By what factor the completions that carry the same bytes change. */
static double completion_change(const struct observation *seen, double completions, double size)
{
	const struct direction *reads = &seen->measurement.reads;
	double piece = completion_piece(seen, completions);
	double change = completions_per_read(reads, size, piece) / size /
			completions_per_read(reads, 1, piece);

	return isnan(change) ? 1 : change;
}

/* Replays keep their proportion to the bytes sent. */
static double flow_use(const struct link_flow *flow, double headers, double capacity,
		       double descriptors)
{
	double replays = or_zero(ratio(flow->replayed, flow->tlp));
	double kept = 1 - (1 - descriptors) * or_zero(ratio(flow->overhead, flow->tlp));

	return ratio((or_zero(flow->payload) + headers) * kept * (1 + replays), capacity);
}

struct wire_use wire_use_predict(const struct observation *seen, struct link link, double size,
				 double descriptors)
{
	const struct link_use *use = &seen->measurement.link;
	unsigned int address_bits = (unsigned int)seen->recording->facts.address_bits;
	struct tlp_cost was = link_tlp_cost(use->hop ? use->hop->link : link, address_bits, false);
	struct tlp_cost cost = link_tlp_cost(link, address_bits, false);
	double capacity = link_capacity(link) * seen->measurement.seconds;
	double completions = (use->down.tlp - use->down.payload) / was.completion;
	double requests = (use->up.tlp - or_zero(use->up.payload)) / was.request;

	completions *= completion_change(seen, completions, size);
	return (struct wire_use){
		.down = flow_use(&use->down, completions * cost.completion, capacity, descriptors),
		.up = flow_use(&use->up, requests / size * cost.request, capacity, descriptors),
	};
}
