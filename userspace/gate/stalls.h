/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Which stall holds an engine up. Stall cycles are not lost throughput: a request may wait
 * for its turn in cycles in which it would have waited for something else anyway.
 */
#ifndef GATE_STALLS_H
#define GATE_STALLS_H

#include "measure/measurement.h"

/* Of the idle cycles. Seen from its bus, an engine whose queue is full seems to lack work. */
double stall_share(const struct measurement *m, enum stall stall);
/* The largest stall outside the set @except, or STALL_COUNT if that is under @least. */
enum stall stall_largest(const struct measurement *m, unsigned int except, double least);
/*
 * The same for the one that sets the pace, which need not be the largest. @need is the
 * target over the rate, or NAN.
 */
enum stall stall_leading(const struct measurement *m, double need, unsigned int except,
			 double least);
/* Whether it catches up with its work often enough for the gaps to matter. */
bool engine_runs_dry(const struct measurement *m);

#endif /* GATE_STALLS_H */
