/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The figures in a headroom claim, which is free text. */
#ifndef GATE_CLAIM_H
#define GATE_CLAIM_H

#include "base/error.h"

/*
 * Sets *@rate to the highest rate that @claim names, or to NAN if it holds no figure.
 * Fails, and says how to write it, if a figure cannot be read or has two readings.
 */
int claim_read(const char *claim, double target, double *rate, struct error *error);

#endif /* GATE_CLAIM_H */
