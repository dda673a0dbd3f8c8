/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What to do about the worst finding that no waiver covers. */
#ifndef GATE_NEXT_STEP_H
#define GATE_NEXT_STEP_H

#include "gate/verdict.h"

/* Needs the waivers and the outcome. */
void next_step_choose(struct verdict *verdict);

#endif /* GATE_NEXT_STEP_H */
