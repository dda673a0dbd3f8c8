/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A declared mix of transfer sizes, and the requests that it becomes. */
#ifndef GATE_TRANSFER_MIX_H
#define GATE_TRANSFER_MIX_H

#include "base/error.h"
#include "perf_evidence.h"

#define TRANSFER_MIX_MAX_SIZES 64

struct transfer_mix {
	unsigned int count;
	uint64_t bytes[TRANSFER_MIX_MAX_SIZES];
	double share[TRANSFER_MIX_MAX_SIZES]; /* by count; they add up to 1 */
};

struct request_mix {
	double share[PERF_EVIDENCE_SIZE_BUCKETS]; /* as the block's histogram counts them */
	double mean_bytes;
	double most_per_transfer;
	/* For a mean transfer: */
	double transfer_bytes;
	double cuts; /* more requests, at most, if it starts between two boundaries */
	double most_in_top; /* requests in the highest bucket, at most, wherever it starts */
	unsigned int top; /* that bucket */
};

/* Reads "64 B: 20%, 256 B: 80%", or one size alone. */
int transfer_mix_parse(const char *text, struct transfer_mix *mix, struct error *error);
/* Writes it in the same form, and returns @buffer. */
char *transfer_mix_format(const struct transfer_mix *mix, char *buffer, size_t size);
double transfer_mix_mean(const struct transfer_mix *mix);
/* Splits each transfer into requests of at most @limit bytes. */
struct request_mix transfer_mix_split(const struct transfer_mix *mix, unsigned int limit);

#endif /* GATE_TRANSFER_MIX_H */
