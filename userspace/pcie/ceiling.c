// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <strings.h>

#include "pcie/ceiling.h"

/* Requests go one way and completions the other; the busier direction decides. */
static double read_bytes(unsigned int bytes, unsigned int request, unsigned int completion,
			 struct tlp_cost cost)
{
	double requests;

	if (!request || !completion)
		return NAN;
	requests = ceil((double)bytes / request) * cost.request;
	return fmax(requests, link_bytes_for(bytes, completion < request ? completion : request,
					     cost.completion));
}

struct ceiling ceiling_at(struct ceiling_terms terms, unsigned int transfer_bytes)
{
	struct tlp_cost cost = link_tlp_cost(terms.link, terms.address_bits, terms.ecrc);
	double carried = link_capacity(terms.link) * transfer_bytes;

	return (struct ceiling){
		.write = carried / link_bytes_for(transfer_bytes, terms.mps_bytes, cost.request),
		.read = carried /
			read_bytes(transfer_bytes, terms.mrrs_bytes, terms.mps_bytes, cost),
		.read_split = carried / read_bytes(transfer_bytes, terms.mrrs_bytes,
						   LINK_MIN_COMPLETION_BYTES, cost),
	};
}

double ceiling_in(struct ceiling_terms terms, unsigned int transfer_bytes,
		  enum dma_direction direction)
{
	struct ceiling ceiling = ceiling_at(terms, transfer_bytes);
	struct tlp_cost cost = link_tlp_cost(terms.link, terms.address_bits, terms.ecrc);
	double requests =
		ceil(ratio(transfer_bytes, terms.mrrs_bytes)) * cost.request / transfer_bytes;

	switch (direction) {
	case DIRECTION_READ:
		return ceiling.read;
	case DIRECTION_WRITE:
		return ceiling.write;
	case DIRECTION_BOTH:
		/* Writes get what the read requests leave of their direction. */
		return ceiling.read +
		       ceiling.write * (1 - ceiling.read * requests / link_capacity(terms.link));
	default:
		return fmax(ceiling.read, ceiling.write);
	}
}

const char *direction_name(enum dma_direction direction)
{
	static const char *const names[] = { NULL, "read", "write", "both" };

	return names[direction];
}

int direction_parse(const char *text, enum dma_direction *direction, struct error *error)
{
	for (*direction = DIRECTION_READ; *direction <= DIRECTION_BOTH; (*direction)++)
		if (!strcasecmp(text, direction_name(*direction)))
			return 0;
	return error_set(error, "\"%.60s\" is not read, write or both", text);
}
