/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a prediction starts from: a steady run, its limit, and the terms that it shows. */
#ifndef PREDICT_BASE_RUN_H
#define PREDICT_BASE_RUN_H

#include "gate/derivation.h"
#include "gate/attribution.h"
#include "predict/terms.h"

struct base_run {
	struct observation seen;
	enum limit limit;
	/* Unless credits are the limit, their return time is only a lower bound. */
	struct terms terms;
};

/* Fills in only the run, and refuses one that is invalid or unsteady. */
int base_run_measure(const struct recording *recording, struct base_run *base, struct error *error);
/* Fills in the rest too, which needs a probe. @base points into @recording. */
int base_run_take(const struct recording *recording, struct base_run *base, struct error *error);

/* How many requests a second take credits of one type. */
double base_run_credit_requests(const struct base_run *base, enum credit credit);
/* Whether any credits that the run uses are finite, or not tapped. */
bool base_run_may_lack_credits(const struct base_run *base);
/* How many requests @credits let be outstanding, at @size times their measured size. */
double base_run_credit_slots(const struct base_run *base, enum credit credit, double credits,
			     double size);

#endif /* PREDICT_BASE_RUN_H */
