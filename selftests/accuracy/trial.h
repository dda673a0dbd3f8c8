/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A random case for the gate: a design, a target that it was sized for, and a
 * deployed device that departs from the design in up to three ways.
 *
 * The sizing is a designer's: scale what the model achieves with nothing but the
 * link in its way. Resources that no departure touches are often finite too, with
 * some room to spare, so they raise stalls that mean nothing.
 */
#ifndef ACCURACY_TRIAL_H
#define ACCURACY_TRIAL_H

#include "refdev/measure.h"

struct trial {
	uint32_t seed;
	double target_gb_s;
	bool useful_basis;
	struct settings design, deployed;
};

/* The same @seed always gives the same trial. @model is scratch space. */
void trial_draw(struct trial *trial, uint32_t seed, struct model *model);
void trial_print_contract(const struct trial *trial, FILE *out);
/* The mean size of a request that carries application data: of a read, if there are any. */
double trial_request_bytes(const struct settings *design);

/* The one of @rates that the target is about. */
static inline double trial_rate(const struct trial *trial, struct rates rates)
{
	return trial->useful_basis ? rates.useful_gb_s : rates.payload_gb_s;
}

#endif /* ACCURACY_TRIAL_H */
