/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What was promised before the run: the target, its workload, the terms that
 * the design was sized with, and the trades that were accepted.
 * Documentation/formats/contract.rst describes the file.
 */
#ifndef GATE_CONTRACT_H
#define GATE_CONTRACT_H

#include "measure/figure.h"
#include "gate/limits.h"
#include "gate/ids.h"
#include "gate/transfer_mix.h"
#include "pcie/link.h"

#define CONTRACT_TEXT_BYTES 1024
#define CONTRACT_VERSION 1
#define CONTRACT_MAX_TARGETS 8
#define CONTRACT_REGRESSION 0.05
#define CONTRACT_MAX_WAIVERS (LIMIT_COUNT + FINDING_COUNT)

enum basis {
	BASIS_PAYLOAD,
	BASIS_USEFUL, /* payload less descriptor and status bytes */
};

enum request_limit {
	REQUEST_LIMIT_MRRS,
	REQUEST_LIMIT_MPS,
};

/* Zero where the contract leaves a term out. */
struct design {
	uint64_t round_trip_ps;
	uint64_t payload_bytes;
	uint64_t tags;
	uint64_t credit_return_ps;
	/* The link partner's, for a bus that does not show them. INFINITY is unlimited. */
	double ph_credits, pd_credits;
	struct link link;
	enum request_limit request_limit;
};

enum sense {
	AT_LEAST,
	AT_MOST,
};

struct target {
	const char *key; /* in [target]; NULL for one that follows from the keys */
	enum figure_id figure;
	enum sense sense;
	double bound; /* in bytes, seconds and fractions */
};

struct optional_share {
	bool given;
	double share;
};

struct waiver {
	const char *id; /* the name of a limit or a finding */
	char traded[CONTRACT_TEXT_BYTES];
	char owner[CONTRACT_TEXT_BYTES];
	unsigned int expires; /* its last day */
	uint64_t floor_bytes_per_s;
};

struct contract {
	uint64_t version; /* of the format; 0 if not given */
	char name[CONTRACT_TEXT_BYTES];
	uint64_t rate_bytes_per_s;
	bool rate_is_implied; /* by the other rates, and so it is no target itself */
	/* The other targets are zero if they are left out. */
	uint64_t read_rate_bytes_per_s, write_rate_bytes_per_s;
	uint64_t transfers_per_s;
	struct optional_share loss;
	uint64_t latency_ps;
	double regression; /* the fall from a baseline that is allowed */
	enum basis basis;
	struct transfer_mix transfers;
	double read_share; /* of bytes */
	bool any_direction; /* read_share is left out, as it may be with no counter block */
	uint64_t concurrency;
	struct design design;
	char taps_verified_by[CONTRACT_TEXT_BYTES];
	double tolerance; /* of drift between the halves of the run */
	char claim[CONTRACT_TEXT_BYTES];
	unsigned int waiver_count;
	struct waiver waivers[CONTRACT_MAX_WAIVERS];
	char sha256[65]; /* of the file; empty if it came from none */
};

const char *basis_name(enum basis basis);
const char *request_limit_name(enum request_limit limit);

/* The waiver called @id, live or not, or NULL. */
const struct waiver *contract_waiver(const struct contract *contract, const char *id);
/* The total rate at which the declared workload meets the tightest of the rates. */
uint64_t contract_tightest_rate(const struct contract *contract);
/* The parts of that which reads and writes must carry. */
uint64_t contract_read_rate(const struct contract *contract);
uint64_t contract_write_rate(const struct contract *contract);
/* The rate, each direction's share of it, and then the other keys. Returns how many. */
unsigned int contract_targets(const struct contract *contract,
			      struct target targets[CONTRACT_MAX_TARGETS]);
/* The factor by which @m's traffic must grow to meet the rates and the loss. */
double contract_need(const struct contract *contract, const struct measurement *m);
/* What each request brings toward the target. Descriptor fetches take tags and credits too. */
double contract_bytes_per_request(const struct contract *contract,
				  const struct direction *direction);
/* The tags that the target needs at the design's own terms, or 0. */
uint64_t contract_tags_as_designed(const struct contract *contract);
/* Whether it declares writes that the block cannot see. */
bool contract_writes_unseen(const struct contract *contract, const struct measurement *m);
/* The most that the declared link could carry at the declared payload, with that share of reads. */
double contract_link_ceiling(const struct contract *contract, double reads);
/* Refuses a target that no run of the declared workload on the declared link could meet. */
int contract_check_target(const struct contract *contract, const struct target *target,
			  struct error *error);

#endif /* GATE_CONTRACT_H */
