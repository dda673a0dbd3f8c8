/* SPDX-License-Identifier: GPL-2.0-only */
/* tags = ceil(rate x round trip / bytes a request), exact for any 64-bit terms. */
#ifndef PEV_SIZING_H
#define PEV_SIZING_H

#include "config.h"

#define PEV_RATIO_TERMS 3

/* The product of @over divided by the product of @under. Set unused terms to 1. */
struct pev_ratio {
	u64 over[PEV_RATIO_TERMS];
	u64 under[PEV_RATIO_TERMS];
};

/* Both return -EINVAL if any term is zero, and -ERANGE if the result passes 64 bits. */
int pev_ratio_round_up(const struct pev_ratio *ratio, u64 *result);
int pev_ratio_round_closest(const struct pev_ratio *ratio, u64 *result);

/* Checks the caller's fields of @sizing, and fills in the rest from config space. */
int pev_sizing_check(struct pev_block *block, struct perf_evidence_sizing *sizing);

#endif /* PEV_SIZING_H */
