/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What stands between a run and a PASS. */
#ifndef GATE_FINDINGS_H
#define GATE_FINDINGS_H

#include "gate/verdict.h"

/* Needs the checklist. */
void findings_raise(struct verdict *verdict);

#endif /* GATE_FINDINGS_H */
