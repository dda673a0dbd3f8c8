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

uint64_t contract_read_rate(const struct contract *contract)
{
	return (uint64_t)roundl((long double)contract->rate_bytes_per_s * contract->read_share);
}

uint64_t contract_write_rate(const struct contract *contract)
{
	return contract->rate_bytes_per_s - contract_read_rate(contract);
}

unsigned int contract_targets(const struct contract *contract,
			      struct target targets[CONTRACT_MAX_TARGETS])
{
	static const enum figure_id by_basis[][CONTRACT_MAX_TARGETS] = {
		[BASIS_PAYLOAD] = { FIGURE_RATE, FIGURE_READ_PART, FIGURE_WRITE_PART },
		[BASIS_USEFUL] = { FIGURE_USEFUL_RATE, FIGURE_USEFUL_READ_PART,
				   FIGURE_USEFUL_WRITE_PART },
	};
	const uint64_t bounds[] = { contract->rate_bytes_per_s, contract_read_rate(contract),
				    contract_write_rate(contract) };
	unsigned int count = 0;

	for (size_t i = 0; i < ARRAY_SIZE(bounds); i++)
		if (bounds[i])
			targets[count++] =
				(struct target){ by_basis[contract->basis][i], (double)bounds[i] };
	return count;
}

double contract_need(const struct contract *contract, const struct measurement *m)
{
	struct target targets[CONTRACT_MAX_TARGETS];
	unsigned int count = contract_targets(contract, targets);
	double need = NAN;

	for (unsigned int i = 0; i < count; i++)
		need = fmax(need, targets[i].bound / figure_value(targets[i].figure, m));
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

double contract_link_ceiling(const struct contract *contract)
{
	const struct design *design = &contract->design;
	struct tlp_cost cost = link_tlp_cost(design->link, 32, false);
	double payload = (double)design->payload_bytes, reads = contract->read_share;
	double down = reads * (payload + cost.completion);
	double up = (1 - reads) * payload + cost.request;

	return link_capacity(design->link) * payload / fmax(down, up);
}
