/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Seen from a bus, some limits look like others. Evidence says which stalls were inferred so. */
#ifndef GATE_INFERRED_H
#define GATE_INFERRED_H

#include "gate/causes.h"

/* Takes back each ruling-out in @causes that rests on a stall which the bus does not show. */
void inferred_reopen(const struct run *run, struct cause causes[LIMIT_COUNT]);

#endif /* GATE_INFERRED_H */
