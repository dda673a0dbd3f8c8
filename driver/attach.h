/* SPDX-License-Identifier: GPL-2.0-only */
/* What the module itself needs beside the calls in perf_evidence_owner.h. */
#ifndef PEV_ATTACH_H
#define PEV_ATTACH_H

#include "perf_evidence_owner.h"

struct pev_guard;

/* As perf_evidence_attach(), but without perf. @guard must last until the block is detached. */
struct perf_evidence *pev_attach_guarded(struct pev_guard *guard);

int pev_attach_init(void);
void pev_attach_exit(void);

#endif /* PEV_ATTACH_H */
