/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The sizing done again at the deployed values. A count of 0 is unknown, or not needed. */
#ifndef GATE_DERIVATION_H
#define GATE_DERIVATION_H

#include "gate/contract.h"
#include "measure/measurement.h"
#include "pcie/sizing.h"

enum credit {
	CREDIT_NPH,
	CREDIT_PH,
	CREDIT_PD,
	CREDIT_COUNT,
};

struct need {
	bool applies;
	uint64_t required;
	uint64_t at_half_size;
	double available; /* NAN if unknown, INFINITY if unlimited */
	bool is_declared; /* the contract says what is available, and no tap does */
	/* STATE_ON if what is available covers that requirement */
	enum tristate covered;
	enum tristate covered_at_half_size;
};

struct derivation {
	struct sizing tag_terms;
	struct need tags;
	double tag_margin;
	uint64_t tags_at_mps; /* by the classic rule */
	uint64_t tags_as_designed; /* at the contract's own terms */
	struct need credits[CREDIT_COUNT];
	double write_tlp_bytes;
	double credits_in_use[CREDIT_COUNT]; /* by Little's law, at the declared return time */
};

const char *credit_name(enum credit credit);
/* NAN if unknown, INFINITY if unlimited. */
double credits_advertised(const struct span *span, enum credit credit);

void derivation_make(const struct contract *contract, const struct hop *device,
		     const struct measurement *measurement, struct derivation *derivation);

#endif /* GATE_DERIVATION_H */
