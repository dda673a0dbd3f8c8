// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "gate/workload.h"
#include "measure/thresholds.h"

unsigned int workload_read_limit(const struct hop *device, enum request_limit limit)
{
	if (limit == REQUEST_LIMIT_MPS && device->mps_bytes < device->mrrs_bytes)
		return device->mps_bytes;
	return device->mrrs_bytes;
}

static void compare_sizes(const struct contract *contract, const char *what, unsigned int limit,
			  const struct direction *direction, struct workload_match *match)
{
	struct request_mix declared;
	unsigned int worst = 0;
	double gap = 0;

	/* With none, the read share is the fault; a few of descriptors alone are none. */
	if (isnan(direction->request_bytes))
		return;
	if (!limit) {
		match->unchecked = "config space does not give the size that splits transfers";
		return;
	}
	declared = transfer_mix_split(&contract->transfers, limit);
	for (unsigned int i = 0; i < PERF_EVIDENCE_SIZE_BUCKETS; i++)
		if (fabs(direction->size_share[i] - declared.share[i]) > gap) {
			gap = fabs(direction->size_share[i] - declared.share[i]);
			worst = i;
		}
	if (fabs(direction->request_bytes / declared.mean_bytes - 1) > MEAN_SIZE_TOLERANCE)
		notes_add(&match->faults,
			  "%s averaged %s, where the declared transfers split at %u B give %s",
			  what, format_size(direction->request_bytes).text, limit,
			  format_size(declared.mean_bytes).text);
	else if (gap > SHARE_TOLERANCE)
		notes_add(&match->faults, "%s of %s were of %u to %u B, where %s is declared",
			  format_percent(direction->size_share[worst]).text, what,
			  worst ? (16U << worst) + 1 : 1, 32U << worst,
			  format_percent(declared.share[worst]).text);
}

static void compare_concurrency(const struct contract *contract, unsigned int limit,
				const struct measurement *measurement, struct workload_match *match)
{
	const struct direction *reads = &measurement->reads;
	double per_transfer, allowed;

	if (!limit)
		return;
	per_transfer = transfer_mix_split(&contract->transfers, limit).most_per_transfer;
	/* A transfer's descriptor may hold a tag as well. */
	per_transfer += reads->useful_per_request < reads->payload_per_request;
	allowed = (double)contract->concurrency * per_transfer;
	if (measurement->occupancy_peak > allowed)
		notes_add(&match->faults,
			  "%.0f reads were in flight, where the declared concurrency allows %.0f",
			  measurement->occupancy_peak, allowed);
}

void workload_compare(const struct contract *contract, const struct hop *device,
		      const struct measurement *measurement, struct workload_match *match)
{
	unsigned int read_limit = workload_read_limit(device, contract->design.request_limit);

	*match = (struct workload_match){};
	if (isnan(measurement->writes.rate) && contract->read_share < 1)
		match->unchecked = "the contract declares writes, and writes are not tapped";
	if (fabs(measurement->read_share - contract->read_share) > SHARE_TOLERANCE)
		notes_add(&match->faults, "reads were %s of the bytes, where %s is declared",
			  format_percent(measurement->read_share).text,
			  format_percent(contract->read_share).text);
	else if (isnan(measurement->read_share) && !isnan(measurement->writes.rate))
		notes_add(&match->faults, "the run moved descriptors and status, but no data");
	if (contract->read_share > 0) {
		compare_sizes(contract, "reads", read_limit, &measurement->reads, match);
		compare_concurrency(contract, read_limit, measurement, match);
	}
	if (contract->read_share < 1)
		compare_sizes(contract, "writes", device->mps_bytes, &measurement->writes, match);
}
