// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "gate/workload.h"
#include "measure/thresholds.h"

/* With no overhead tap, requests in this many of the lowest buckets may be descriptors. */
#define DESCRIPTOR_BUCKETS 2
/* The least shortfall in the mean size that is taken for cuts, and not for chance. */
#define CUT_LEAST_SHARE 0.01

/* One direction's requests. */
struct requests {
	const char *what;
	const struct direction *direction;
	unsigned int limit; /* that the link puts on one */
	unsigned int top; /* the most bytes that any had */
	bool counts_overhead;
};

unsigned int workload_read_limit(const struct hop *device, enum request_limit limit)
{
	if (limit == REQUEST_LIMIT_MPS && device->mps_bytes < device->mrrs_bytes)
		return device->mps_bytes;
	return device->mrrs_bytes;
}

/* The bucket whose share is furthest from the declared one. */
static unsigned int worst_bucket(const struct direction *direction,
				 const struct request_mix *declared, double *gap)
{
	unsigned int worst = 0;

	*gap = 0;
	for (unsigned int i = 0; i < PERF_EVIDENCE_SIZE_BUCKETS; i++)
		if (fabs(direction->size_share[i] - declared->share[i]) > *gap) {
			*gap = fabs(direction->size_share[i] - declared->share[i]);
			worst = i;
		}
	return worst;
}

static bool mean_agrees(const struct direction *direction, const struct request_mix *declared)
{
	return fabs(direction->request_bytes / declared->mean_bytes - 1) <= MEAN_SIZE_TOLERANCE;
}

static bool sizes_agree(const struct direction *direction, const struct request_mix *declared)
{
	double gap;

	worst_bucket(direction, declared, &gap);
	return mean_agrees(direction, declared) && gap <= SHARE_TOLERANCE;
}

/*
 * Whether the requests can be the declared transfers, cut at address boundaries too, and
 * with a descriptor each if those are not tapped. That makes a few more and smaller
 * requests of a transfer, and leaves most of its largest ones in their bucket.
 */
static bool are_cut_further(const struct requests *requests, const struct request_mix *declared)
{
	const struct direction *direction = requests->direction;
	double aligned = declared->transfer_bytes / declared->mean_bytes;
	double seen = declared->transfer_bytes / direction->request_bytes;
	double in_top = seen * direction->size_share[declared->top], above = 0, small = 0;

	for (unsigned int i = declared->top + 1; i < PERF_EVIDENCE_SIZE_BUCKETS; i++)
		above += direction->size_share[i];
	for (unsigned int i = 0; i < DESCRIPTOR_BUCKETS && requests->counts_overhead; i++)
		small += seen * direction->size_share[i];
	return above <= CUT_LEAST_SHARE && seen >= (1 + CUT_LEAST_SHARE) * aligned &&
	       seen - small <= aligned + declared->cuts &&
	       in_top >= aligned * declared->share[declared->top] / 2 &&
	       in_top <= (1 + SHARE_TOLERANCE) * declared->most_in_top;
}

static unsigned int power_of_two_from(uint64_t bytes)
{
	unsigned int power = bucket_bytes(0);

	while (power < bytes && power < LINK_MAX_PAYLOAD_BYTES)
		power *= 2;
	return power;
}

/*
 * The size at which the tapped requests are split. Above the splitter it is the engine's
 * own burst, and so it is below it for an engine that was designed for smaller ones.
 */
static unsigned int split_size(const struct contract *contract, const struct requests *requests,
			       unsigned int link_limit)
{
	unsigned int designed = power_of_two_from(contract->design.payload_bytes);

	if (requests->top > link_limit)
		return requests->top;
	if (requests->top == designed && designed < requests->limit)
		return designed;
	return requests->limit;
}

/* Returns the most requests that one transfer makes, or NAN. */
static double compare_sizes(const struct contract *contract, const struct requests *requests,
			    unsigned int link_limit, struct workload_match *match)
{
	const struct direction *direction = requests->direction;
	unsigned int limit = split_size(contract, requests, link_limit), worst;
	struct request_mix declared;
	double gap, extra;

	/* With none, the read share is the fault; a few of descriptors alone are none. */
	if (isnan(direction->request_bytes))
		return NAN;
	if (!requests->limit) {
		match->unchecked = "config space does not give the size that splits transfers";
		return NAN;
	}
	declared = transfer_mix_split(&contract->transfers, limit);
	extra = declared.transfer_bytes * (1 / direction->request_bytes - 1 / declared.mean_bytes);
	worst = worst_bucket(direction, &declared, &gap);
	match->transfer_bytes =
		fmax(match->transfer_bytes,
		     declared.transfer_bytes * direction->request_bytes / declared.mean_bytes);
	if (sizes_agree(direction, &declared))
		return declared.most_per_transfer + fmin(fmax(4 * extra, 0), declared.cuts);
	if (are_cut_further(requests, &declared)) {
		match->cut_further = true;
		return declared.most_per_transfer + ceil(declared.cuts) + ceil(extra);
	}
	if (!mean_agrees(direction, &declared))
		notes_add(&match->faults,
			  "%s averaged %s, where the declared transfers split at %u B give %s",
			  requests->what, format_size(direction->request_bytes).text, limit,
			  format_size(declared.mean_bytes).text);
	else
		notes_add(&match->faults, "%s of %s were of %u to %u B, where %s is declared",
			  format_percent(direction->size_share[worst]).text, requests->what,
			  bucket_bytes(worst) / 2 * !!worst + 1, bucket_bytes(worst),
			  format_percent(declared.share[worst]).text);
	return declared.most_per_transfer;
}

static void compare_concurrency(const struct contract *contract, double per_transfer,
				const struct measurement *measurement, struct workload_match *match)
{
	const struct direction *reads = &measurement->reads;
	double allowed;

	/* A transfer's descriptor may hold a tag as well. */
	per_transfer += reads->useful_per_request < reads->payload_per_request;
	allowed = ceil((double)contract->concurrency * per_transfer);
	if (measurement->occupancy_peak > allowed)
		notes_add(&match->faults,
			  "%.0f reads were in flight, where the declared concurrency allows %.0f",
			  measurement->occupancy_peak, allowed);
}

/* The bytes in a histogram that may be descriptors or status, if those are not tapped. */
static double untapped_overhead(const struct span *span, unsigned int histogram, double all)
{
	double bytes = 0;

	if (span_has_tap(span, PERF_EVIDENCE_TAP_OVERHEAD))
		return 0;
	for (unsigned int i = 0; i < DESCRIPTOR_BUCKETS; i++)
		bytes += span->value[histogram + i] * bucket_bytes(i);
	/* Descriptors are smaller than the transfers that they describe. */
	return fmin(bytes, all / 3);
}

static void compare_share(const struct contract *contract, const struct measurement *measurement,
			  struct workload_match *match)
{
	const struct span *span = &measurement->span;
	double all = SPAN(span, BYTES_ISSUED) + SPAN(span, BYTES_WRITTEN);
	double in_reads = untapped_overhead(span, PERF_EVIDENCE_READ_SIZE_32, all) / all;
	double in_writes = untapped_overhead(span, PERF_EVIDENCE_WRITE_SIZE_32, all) / all;
	double share = measurement->read_share;

	if ((share - in_reads) / (1 - in_reads) - contract->read_share > SHARE_TOLERANCE ||
	    contract->read_share - share / (1 - in_writes) > SHARE_TOLERANCE)
		notes_add(&match->faults, "reads were %s of the bytes, where %s is declared",
			  format_percent(share).text, format_percent(contract->read_share).text);
	else if (isnan(share) && !isnan(measurement->writes.rate))
		notes_add(&match->faults, "the run moved descriptors and status, but no data");
}

void workload_compare(const struct contract *contract, const struct hop *device,
		      const struct measurement *measurement, struct workload_match *match)
{
	const struct span *span = &measurement->span;
	bool counts_overhead = !span_has_tap(span, PERF_EVIDENCE_TAP_OVERHEAD);
	const struct requests reads = {
		"reads",
		&measurement->reads,
		workload_read_limit(device, contract->design.request_limit),
		span_histogram_top(span, PERF_EVIDENCE_READ_SIZE_32),
		counts_overhead,
	};
	const struct requests writes = {
		"writes",	   &measurement->writes,
		device->mps_bytes, span_histogram_top(span, PERF_EVIDENCE_WRITE_SIZE_32),
		counts_overhead,
	};

	*match = (struct workload_match){ .transfer_bytes =
						  transfer_mix_mean(&contract->transfers) };
	if (contract_writes_unseen(contract, measurement))
		match->unchecked = "the contract declares writes, and writes are not tapped";
	compare_share(contract, measurement, match);
	if (contract->read_share > 0)
		compare_concurrency(contract,
				    compare_sizes(contract, &reads, device->mrrs_bytes, match),
				    measurement, match);
	if (contract->read_share < 1)
		compare_sizes(contract, &writes, device->mps_bytes, match);
}
