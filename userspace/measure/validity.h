/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether the counters of a recording can be true, and so can be judged. */
#ifndef MEASURE_VALIDITY_H
#define MEASURE_VALIDITY_H

#include "measure/recording.h"

/*
 * Adds to @problems each reason why the evidence is invalid, the recording's own
 * included, and to @remarks what is odd but does not void it. Returns whether
 * the figures are still worth showing, as they are when a run was only cut short.
 */
bool validity_check(const struct recording *recording, struct notes *problems,
		    struct notes *remarks);

#endif /* MEASURE_VALIDITY_H */
