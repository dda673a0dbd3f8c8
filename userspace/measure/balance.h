/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The counters constrain one another. A tap that is wired wrongly breaks one of those ties. */
#ifndef MEASURE_BALANCE_H
#define MEASURE_BALANCE_H

#include "measure/recording.h"

/* Adds to @problems each tie that the run breaks, with the tap to suspect. */
void balance_check(const struct recording *recording, struct notes *problems);

#endif /* MEASURE_BALANCE_H */
