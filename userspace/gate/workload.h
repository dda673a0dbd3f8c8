/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a run was the workload that the contract declares. */
#ifndef GATE_WORKLOAD_H
#define GATE_WORKLOAD_H

#include "gate/contract.h"
#include "measure/measurement.h"

struct workload_match {
	struct notes faults; /* how the run differed */
	bool cut_further; /* into more requests than aligned transfers alone would make */
	double transfer_bytes; /* the declared mean, or more if the requests show larger ones */
	const char *unchecked; /* why part of it could not be compared, or NULL */
};

/* The most bytes that one read asks for on @device, or 0 if that is unknown. */
unsigned int workload_read_limit(const struct hop *device, enum request_limit limit);

void workload_compare(const struct contract *contract, const struct hop *device,
		      const struct measurement *measurement, struct workload_match *match);

#endif /* GATE_WORKLOAD_H */
