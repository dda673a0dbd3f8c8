// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "pcie/sizing.h"
#include "gate/contract.h"

const char *basis_name(enum basis basis)
{
	return basis == BASIS_USEFUL ? "useful" : "payload";
}

const char *request_limit_name(enum request_limit limit)
{
	return limit == REQUEST_LIMIT_MPS ? "mps" : "mrrs";
}

const struct waiver *contract_waiver(const struct contract *contract, const char *id)
{
	for (unsigned int i = 0; i < contract->waiver_count; i++)
		if (!strcmp(contract->waivers[i].id, id))
			return &contract->waivers[i];
	return NULL;
}

/* Beyond any link, and still exact in the sizing. */
#define LARGEST_RATE 0x1p62L

uint64_t contract_tightest_rate(const struct contract *contract)
{
	long double reads = contract->read_share, rate = contract->rate_bytes_per_s;

	rate = fmaxl(rate, (long double)contract->transfers_per_s *
				   transfer_mix_mean(&contract->transfers));
	if (reads > 0)
		rate = fmaxl(rate, contract->read_rate_bytes_per_s / reads);
	if (reads < 1)
		rate = fmaxl(rate, contract->write_rate_bytes_per_s / (1 - reads));
	return (uint64_t)roundl(fminl(rate, LARGEST_RATE));
}

static uint64_t reads_of(const struct contract *contract, uint64_t rate)
{
	return (uint64_t)roundl((long double)rate * contract->read_share);
}

uint64_t contract_read_rate(const struct contract *contract)
{
	return reads_of(contract, contract_tightest_rate(contract));
}

uint64_t contract_write_rate(const struct contract *contract)
{
	return contract_tightest_rate(contract) - contract_read_rate(contract);
}

unsigned int contract_targets(const struct contract *contract,
			      struct target targets[CONTRACT_MAX_TARGETS])
{
	static const struct {
		enum figure_id rate, read_part, write_part, read_rate, write_rate;
	} by_basis[] = {
		[BASIS_PAYLOAD] = { FIGURE_RATE, FIGURE_READ_PART, FIGURE_WRITE_PART,
				    FIGURE_READ_RATE, FIGURE_WRITE_RATE },
		[BASIS_USEFUL] = { FIGURE_USEFUL_RATE, FIGURE_USEFUL_READ_PART,
				   FIGURE_USEFUL_WRITE_PART, FIGURE_USEFUL_READ_PART,
				   FIGURE_USEFUL_WRITE_PART },
	};
	enum basis basis = contract->basis;
	uint64_t shared = contract->rate_is_implied ? 0 : contract->rate_bytes_per_s;
	const struct target all[CONTRACT_MAX_TARGETS] = {
		{ shared ? "rate" : NULL, by_basis[basis].rate, AT_LEAST,
		  (double)contract->rate_bytes_per_s },
		{ NULL, by_basis[basis].read_part, AT_LEAST, (double)reads_of(contract, shared) },
		{ NULL, by_basis[basis].write_part, AT_LEAST,
		  (double)(shared - reads_of(contract, shared)) },
		{ "read_rate", by_basis[basis].read_rate, AT_LEAST,
		  (double)contract->read_rate_bytes_per_s },
		{ "write_rate", by_basis[basis].write_rate, AT_LEAST,
		  (double)contract->write_rate_bytes_per_s },
		{ "transfer_rate", FIGURE_TRANSFER_RATE, AT_LEAST,
		  (double)contract->transfers_per_s },
		{ "loss", FIGURE_LOSS, AT_MOST, contract->loss.share },
		{ "latency", FIGURE_LATENCY, AT_MOST,
		  (double)contract->latency_ps / PS_PER_SECOND },
	};
	unsigned int count = 0;

	for (size_t i = 0; i < ARRAY_SIZE(all); i++)
		if (all[i].bound > 0 || (all[i].figure == FIGURE_LOSS && contract->loss.given))
			targets[count++] = all[i];
	return count;
}

double contract_need(const struct contract *contract, const struct measurement *m)
{
	struct target targets[CONTRACT_MAX_TARGETS];
	unsigned int count = contract_targets(contract, targets);
	double need = NAN, size = transfer_mix_mean(&contract->transfers);

	for (unsigned int i = contract->rate_is_implied; i < count; i++) {
		double value = figure_value_at(targets[i].figure, m, size);

		if (targets[i].sense == AT_LEAST)
			need = fmax(need, targets[i].bound / value);
		else if (targets[i].figure == FIGURE_LOSS && value > targets[i].bound)
			need = fmax(need, (1 - targets[i].bound) / (1 - value));
	}
	return need;
}

double contract_bytes_per_request(const struct contract *contract,
				  const struct direction *direction)
{
	if (contract->basis == BASIS_USEFUL)
		return direction->useful_per_request;
	return direction->payload_per_request;
}

uint64_t contract_tags_as_designed(const struct contract *contract)
{
	return sizing_required((struct sizing){ contract_read_rate(contract),
						contract->design.round_trip_ps,
						(double)contract->design.payload_bytes });
}

bool contract_writes_unseen(const struct contract *contract, const struct measurement *m)
{
	return contract->read_share < 1 && isnan(m->writes.rate);
}

double contract_link_ceiling(const struct contract *contract, double reads)
{
	const struct design *design = &contract->design;
	struct tlp_cost cost = link_tlp_cost(design->link, 32, false);
	double payload = (double)(design->payload_bytes ?: LINK_MAX_PAYLOAD_BYTES);
	double down = reads * (payload + cost.completion);
	double up = (1 - reads) * payload + cost.request;

	return link_capacity(design->link) * payload / fmax(down, up);
}

/* The share of reads in the traffic that the target called @key is about. */
static double reads_in(const struct contract *contract, const char *key)
{
	if (!strcmp(key, "read_rate") || !strcmp(key, "latency"))
		return 1;
	return strcmp(key, "write_rate") ? contract->read_share : 0;
}

int contract_check_target(const struct contract *contract, const struct target *target,
			  struct error *error)
{
	double reads = reads_in(contract, target->key);
	double ceiling = contract_link_ceiling(contract, reads);

	if (fabs(reads - contract->read_share) == 1)
		return error_set(error,
				 "the workload has no %s; remove the target, or change read_share",
				 reads > 0 ? "reads" : "writes");
	if (target->figure == FIGURE_TRANSFER_RATE)
		ceiling /= transfer_mix_mean(&contract->transfers);
	if (target->sense == AT_MOST || !(target->bound > ceiling))
		return 0;
	return error_set(
		error,
		"a %s link carries at most %s in %s payloads; lower the rate, or declare a faster link",
		link_format(contract->design.link).text,
		figure_format(target->figure, ceiling).text,
		format_size((double)(contract->design.payload_bytes ?: LINK_MAX_PAYLOAD_BYTES))
			.text);
}
