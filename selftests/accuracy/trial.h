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

/* A tidy run has fewer windows than refdev records by default, to save time. */
#define TRIAL_TIDY_WINDOWS 12
#define TRIAL_UNTIDY_WINDOWS 32

struct trial {
	uint32_t seed;
	double target_gb_s;
	bool useful_basis;
	struct settings design, deployed;
	uint64_t cycles; /* of an untidy run; 0 for a tidy one, whose length does not matter */
};

/* The same @seed always gives the same trial. @model is scratch space. */
void trial_draw(struct trial *trial, uint32_t seed, struct model *model);
/* Likewise, but the deployed device also bursts, pauses, sleeps, slows down or hangs. */
void trial_draw_untidy(struct trial *trial, uint32_t seed, struct model *model);
void trial_print_contract(const struct trial *trial, FILE *out);
/* The mean size of a request that carries application data: of a read, if there are any. */
double trial_request_bytes(const struct settings *design);

static inline unsigned int trial_windows(const struct trial *trial)
{
	return trial->cycles ? TRIAL_UNTIDY_WINDOWS : TRIAL_TIDY_WINDOWS;
}

/* The one of @rates that the target is about. */
static inline double trial_rate(const struct trial *trial, struct rates rates)
{
	return trial->useful_basis ? rates.useful_gb_s : rates.payload_gb_s;
}

#endif /* ACCURACY_TRIAL_H */
