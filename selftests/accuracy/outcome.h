/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How a trial's run stands to its target, by the engine's own totals. */
#ifndef ACCURACY_OUTCOME_H
#define ACCURACY_OUTCOME_H

#include "trial.h"

enum outcome {
	OUTCOME_MISSES, /* by the mean of the whole run */
	OUTCOME_MEETS,
	OUTCOME_ENDS_BELOW, /* the mean does not miss, but it ends throttled or hung below target */
	OUTCOME_TOO_CLOSE,
	OUTCOME_COUNT
};

extern const char *const outcome_names[OUTCOME_COUNT];

/* @totals are those at each snapshot of the run. Gives the true rate in @gb_s. */
enum outcome outcome_find(struct model *model, const struct trial *trial,
			  const struct model_totals *totals, double *gb_s);

#endif /* ACCURACY_OUTCOME_H */
