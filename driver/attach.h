/* SPDX-License-Identifier: GPL-2.0-only */
/* Module-wide set-up for the calls in perf_evidence_owner.h. */
#ifndef PEV_ATTACH_H
#define PEV_ATTACH_H

#include "perf_evidence_owner.h"

int pev_attach_init(void);
void pev_attach_exit(void);

#endif /* PEV_ATTACH_H */
