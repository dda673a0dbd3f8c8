/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The rule of thumb that the gate is compared with: pinned means tags, else the largest
 * stall, and with no stall at all, the engine.
 */
#ifndef ACCURACY_NAIVE_H
#define ACCURACY_NAIVE_H

#include "intervention.h"

/* Names one limit from the run in @evidence, which was recorded on @device. */
int naive_judge(enum cause *limit, const char *evidence, const struct settings *device,
		struct error *error);

#endif /* ACCURACY_NAIVE_H */
