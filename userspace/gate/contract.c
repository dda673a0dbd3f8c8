// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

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

double contract_link_ceiling(const struct contract *contract)
{
	const struct design *design = &contract->design;
	struct tlp_cost cost = link_tlp_cost(design->link, 32, false);
	double payload = (double)design->payload_bytes, reads = contract->read_share;
	double down = reads * (payload + cost.completion);
	double up = (1 - reads) * payload + cost.request;

	return link_capacity(design->link) * payload / fmax(down, up);
}
