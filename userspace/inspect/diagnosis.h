/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Why a device with no counter block reached the rate that it did, and no more. */
#ifndef INSPECT_DIAGNOSIS_H
#define INSPECT_DIAGNOSIS_H

#include "inspect/inspection.h"
#include "metrics/benchmark.h"
#include "pcie/host_facts.h"

/* A link is full from this share of its ceiling. */
#define DIAGNOSIS_FULL 0.85
/* From this share it holds a device back, whose descriptors and completions share it too. */
#define DIAGNOSIS_BUSY 0.65
#define DIAGNOSIS_MAX_CAUSES 16

enum odds {
	ODDS_LEADS, /* the rate itself points to it */
	ODDS_LIKELY, /* it is at fault, and can account for the shortfall */
	ODDS_OTHERWISE, /* what is left if those are not the cause */
	ODDS_POSSIBLE, /* it can cost throughput, but seldom in this way */
	ODDS_NONE,
};

struct explanation {
	const char *id;
	enum odds odds;
	const struct function *at;
	const char *summary; /* completes "the likeliest cause is" */
	char evidence[2 * NOTE_BYTES];
	char experiment[NOTE_BYTES]; /* an imperative clause */
};

/* Unknown figures are NAN. */
struct diagnosis {
	/* Given: */
	const struct inspection *inspection;
	const struct benchmark *benchmark;
	const struct host_facts *host; /* NULL for a report from another machine */
	bool watched; /* the benchmark ran while @host was gathered */

	double rate, ceiling, share;
	double use; /* like @share, but of the busier direction, and at this MPS: */
	unsigned int mps_bytes; /* a usual one, if the real one is unknown */
	bool above_ceiling;
	unsigned int transfer_bytes;
	unsigned int count;
	struct explanation cause[DIAGNOSIS_MAX_CAUSES]; /* the likeliest first */
};

void diagnosis_make(struct diagnosis *diagnosis);

/* The parts of diagnosis_make(). */
struct explanation *diagnosis_add(struct diagnosis *diagnosis, enum odds odds, const char *id,
				  const struct function *at, const char *summary);
void diagnosis_add_settings(struct diagnosis *diagnosis);
/* Over what round trip @tags reads in flight carry the rate. */
double diagnosis_round_trip(const struct diagnosis *diagnosis, unsigned int tags);

#endif /* INSPECT_DIAGNOSIS_H */
