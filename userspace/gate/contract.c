// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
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

/* The rate meant by the quantity at @text: "20%" over the target, "1.5x" it, or "20 GB/s". */
static double claimed_at(const char *text, double target)
{
	struct error ignored;
	long double number;
	const char *unit;
	char quantity[64];
	uint64_t rate;
	int length;

	if (quantity_parse_number(text, &number, &unit, &ignored))
		return NAN;
	if (*unit == '%' || !strncasecmp(unit, "percent", 7))
		return target * (1 + (double)number / 100);
	if ((tolower((unsigned char)*unit) == 'x' && !isalnum((unsigned char)unit[1])) ||
	    !strncmp(unit, "\u00d7", 2) || !strncasecmp(unit, "times", 5))
		return target * (double)number;
	length = (int)(unit - text + strcspn(unit, " \t,;.)"));
	TEXT_SET(quantity, "%.*s", length, text);
	return quantity_parse_rate(quantity, &rate, &ignored) ? NAN : (double)rate;
}

double contract_claimed_rate(const struct contract *contract)
{
	double rate = NAN;

	for (const char *c = contract->claim; *c; c++)
		if (isdigit((unsigned char)*c) &&
		    (c == contract->claim || strchr(" \t(+>=~", c[-1])))
			rate = fmax(rate, claimed_at(c, (double)contract->rate_bytes_per_s));
	return rate;
}
