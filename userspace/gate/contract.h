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
#define CONTRACT_MAX_TARGETS 3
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
	struct link link;
	enum request_limit request_limit;
};

struct target {
	enum figure_id figure;
	double bound; /* the least that meets it */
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
	enum basis basis;
	struct transfer_mix transfers;
	double read_share; /* of bytes */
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
/* The parts of the target that reads and writes must carry. */
uint64_t contract_read_rate(const struct contract *contract);
uint64_t contract_write_rate(const struct contract *contract);
/* The rate, and then each direction's share of it. Returns how many. */
unsigned int contract_targets(const struct contract *contract,
			      struct target targets[CONTRACT_MAX_TARGETS]);
/* The factor by which @m's traffic must grow to meet them all. */
double contract_need(const struct contract *contract, const struct measurement *m);
/* What each request brings toward the target. Descriptor fetches take tags and credits too. */
double contract_bytes_per_request(const struct contract *contract,
				  const struct direction *direction);
/* The tags that the target needs at the design's own terms, or 0. */
uint64_t contract_tags_as_designed(const struct contract *contract);
/* Whether it declares writes that the block cannot see. */
bool contract_writes_unseen(const struct contract *contract, const struct measurement *m);
/* The most that the declared link could carry of this workload at the declared payload. */
double contract_link_ceiling(const struct contract *contract);

#endif /* GATE_CONTRACT_H */
