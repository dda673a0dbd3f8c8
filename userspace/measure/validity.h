/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether the counters of a recording can be true, and so can be judged. */
#ifndef MEASURE_VALIDITY_H
#define MEASURE_VALIDITY_H

#include "measure/measurement.h"

/*
 * Both add to @problems each reason why the evidence is invalid, and return whether its
 * figures are still worth showing, as they are when a run was only cut short.
 */
/* This takes in the recording's own problems. */
bool validity_check_counters(const struct recording *recording, double clock_hz,
			     struct notes *problems);
/* This adds to @remarks what is odd, but does not void the evidence. */
bool validity_check_figures(const struct measurement *run, struct notes *problems,
			    struct notes *remarks);

#endif /* MEASURE_VALIDITY_H */
