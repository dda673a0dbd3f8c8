// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "measure/thresholds.h"
#include "gate/derivation.h"

const char *credit_name(enum credit credit)
{
	static const char *const names[CREDIT_COUNT] = { "nph", "ph", "pd" };

	return names[credit];
}

static uint64_t to_ps(double seconds)
{
	return seconds > 0 && seconds < 1e6 ? (uint64_t)round(seconds * PS_PER_SECOND) : 0;
}

static enum tristate covers(double available, uint64_t required)
{
	if (isinf(available))
		return STATE_ON;
	if (!required || isnan(available))
		return STATE_UNKNOWN;
	return available >= (double)required ? STATE_ON : STATE_OFF;
}

static struct need need_of(struct sizing terms, uint64_t (*count)(struct sizing), double available)
{
	struct need need = {
		.applies = terms.rate_bytes_per_s,
		.required = count(terms),
		.at_half_size = count(sizing_halved(terms)),
		.available = available,
	};

	need.covered = covers(available, need.required);
	need.covered_at_half_size = covers(available, need.at_half_size);
	return need;
}

/*
 * What one direction must carry on the contract's basis. Payload includes descriptors, which
 * are no part of a transfer, so a rate of transfers takes more of it than their own bytes.
 */
static uint64_t sized_rate(const struct contract *contract, uint64_t rate,
			   const struct direction *direction)
{
	double transfers = (double)contract->transfers_per_s *
			   transfer_mix_mean(&contract->transfers) *
			   ratio((double)rate, (double)contract_tightest_rate(contract));
	double needed = transfers * ratio(contract_bytes_per_request(contract, direction),
					  direction->useful_per_request);

	return round(needed) > (double)rate ? (uint64_t)fmin(round(needed), 0x1p62) : rate;
}

static void derive_tags(const struct contract *contract, const struct hop *device,
			const struct measurement *measurement, struct derivation *derivation)
{
	struct sizing terms = { sized_rate(contract, contract_read_rate(contract),
					   &measurement->reads),
				to_ps(measurement->unloaded_s),
				contract_bytes_per_request(contract, &measurement->reads) };
	struct sizing classic = { terms.rate_bytes_per_s, terms.time_ps, device->mps_bytes };
	struct need *tags = &derivation->tags;

	derivation->tag_terms = terms;
	derivation->tags_at_mps = sizing_required(classic);
	derivation->tags_as_designed = contract_tags_as_designed(contract);
	derivation->tag_margin = sizing_margin(terms, (uint64_t)or_zero(measurement->usable_tags));
	*tags = need_of(terms, sizing_required, measurement->usable_tags);
	if (tags->covered == STATE_OFF && measurement->reads.requests_per_s * terms.request_bytes >=
						  TARGET_SHARE * (double)terms.rate_bytes_per_s) {
		/* A pool that delivered the rate is big enough for it, whatever the arithmetic. */
		tags->required = (uint64_t)tags->available;
		tags->covered = STATE_ON;
		derivation->tag_margin = 0;
	}
	if (!terms.time_ps) {
		/* The loaded round trip overstates the need, so it can show only sufficiency. */
		struct need loaded;

		terms.time_ps = to_ps(measurement->loaded_s);
		loaded = need_of(terms, sizing_required, measurement->usable_tags);
		if (loaded.covered == STATE_ON)
			tags->covered = STATE_ON;
		if (loaded.covered_at_half_size == STATE_ON)
			tags->covered_at_half_size = STATE_ON;
	}
}

double credits_advertised(const struct span *span, enum credit credit)
{
	double credits = span->value[PERF_EVIDENCE_CREDITS_NPH + credit];

	return credits == 0 ? INFINITY : credits;
}

/* What a tap shows comes before what the contract declares, which is 0 if nothing. */
static struct need credit_need(struct sizing terms, uint64_t (*count)(struct sizing),
			       double advertised, double declared)
{
	bool is_declared = isnan(advertised) && declared > 0;
	struct need need = need_of(terms, count, is_declared ? declared : advertised);

	need.is_declared = is_declared;
	return need;
}

/* A bridge cuts a burst into TLPs of at most @limit bytes, and each takes a header credit. */
static double tlps_per_request(const struct direction *direction, unsigned int limit)
{
	return limit ? fmax(ceil(direction->payload_per_request / limit), 1) : 1;
}

static void derive_credits(const struct contract *contract, const struct hop *device,
			   const struct measurement *measurement, struct derivation *derivation)
{
	const struct direction *reads = &measurement->reads, *writes = &measurement->writes;
	const struct design *design = &contract->design;
	const struct span *span = &measurement->span;
	double read_tlps = tlps_per_request(reads, device->mrrs_bytes);
	double write_tlps = tlps_per_request(writes, device->mps_bytes);
	double write_bytes = writes->payload_per_request / write_tlps;
	uint64_t return_ps = design->credit_return_ps;
	double return_s = return_ps ? (double)return_ps / PS_PER_SECOND : NAN;
	struct sizing read_terms = { sized_rate(contract, contract_read_rate(contract), reads),
				     return_ps,
				     contract_bytes_per_request(contract, reads) / read_tlps };
	struct sizing write_terms = { sized_rate(contract, contract_write_rate(contract), writes),
				      return_ps,
				      contract_bytes_per_request(contract, writes) / write_tlps };
	struct sizing data_terms = write_terms;
	double *in_use = derivation->credits_in_use;

	/* Data credits pay for all of the payload, whatever the target counts. */
	if (write_bytes > write_terms.request_bytes && write_terms.request_bytes >= 1) {
		data_terms.request_bytes = write_bytes;
		data_terms.rate_bytes_per_s =
			(uint64_t)fmin((double)write_terms.rate_bytes_per_s *
					       data_terms.request_bytes / write_terms.request_bytes,
				       0x1p62);
	}
	derivation->write_tlp_bytes = write_bytes;
	derivation->credits[CREDIT_NPH] =
		need_of(read_terms, sizing_required, credits_advertised(span, CREDIT_NPH));
	derivation->credits[CREDIT_PH] = credit_need(write_terms, sizing_required,
						     credits_advertised(span, CREDIT_PH),
						     design->ph_credits);
	derivation->credits[CREDIT_PD] = credit_need(data_terms, sizing_data_credits,
						     credits_advertised(span, CREDIT_PD),
						     design->pd_credits);
	in_use[CREDIT_NPH] = reads->requests_per_s * read_tlps * return_s;
	in_use[CREDIT_PH] = writes->requests_per_s * write_tlps * return_s;
	in_use[CREDIT_PD] = writes->rate * return_s / CREDIT_BYTES;
}

void derivation_make(const struct contract *contract, const struct hop *device,
		     const struct measurement *measurement, struct derivation *derivation)
{
	derive_tags(contract, device, measurement, derivation);
	derive_credits(contract, device, measurement, derivation);
}
