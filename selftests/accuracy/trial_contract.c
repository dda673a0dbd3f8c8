// SPDX-License-Identifier: GPL-2.0-or-later
#include "trial.h"

double trial_request_bytes(const struct settings *design)
{
	const struct size_mix *mix = &design->transfer;
	unsigned int limit = design->read_share > 0 ? design->mrrs : design->mps;
	double bytes = 0, requests = 0;

	if (design->request_limit == REQUEST_LIMIT_MPS)
		limit = MIN(limit, design->mps);
	for (unsigned int i = 0; i < mix->count; i++) {
		unsigned int pieces = howmany(mix->bytes[i], limit);

		bytes += mix->percent[i] * mix->bytes[i];
		requests += mix->percent[i] * pieces;
	}
	return bytes / requests;
}

void trial_print_contract(const struct trial *trial, FILE *out)
{
	const struct settings *design = &trial->design;
	const struct size_mix *mix = &design->transfer;

	fprintf(out, "[target]\nname = trial %u\nrate = %.2f GB/s\nbasis = %s\n", trial->seed,
		trial->target_gb_s, trial->useful_basis ? "useful" : "payload");
	fputs("[workload]\ntransfer_sizes =", out);
	for (unsigned int i = 0; i < mix->count; i++)
		fprintf(out, "%s %u B: %g%%", i ? "," : "", mix->bytes[i], mix->percent[i]);
	fprintf(out, "\nread_share = %g%%\nconcurrency = %u\n", design->read_share, design->depth);
	fprintf(out, "[design]\nround_trip = %g ns\npayload = %.0f B\ntags = %u\n", design->rtt_ns,
		trial_request_bytes(design), design->tags);
	fprintf(out, "link = gen%u x%u\nrequest_limit = %s\n", design->link.generation,
		design->link.width, design->request_limit == REQUEST_LIMIT_MPS ? "mps" : "mrrs");
	if (design->read_share < 100)
		fprintf(out, "credit_return = %g ns\n", design->credit_return_ns);
	fputs("[instrument]\ntaps_verified_by = the reference device's test bench\n", out);
}
