/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which waivers are live, and which findings they cover. */
#ifndef GATE_WAIVERS_H
#define GATE_WAIVERS_H

#include "gate/verdict.h"

const char *waiver_status_name(enum waiver_status status);

/* Needs the findings. */
void waivers_apply(struct verdict *verdict);

#endif /* GATE_WAIVERS_H */
