/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a prediction starts from: a steady run, its limit, and the terms that it shows. */
#ifndef PREDICT_BASELINE_H
#define PREDICT_BASELINE_H

#include "gate/attribution.h"
#include "predict/terms.h"

struct baseline {
	struct contract blank; /* nothing was promised, so no term counts as moved */
	struct run run;
	enum limit limit;
	/* Unless credits are the limit, their return time is only a lower bound. */
	struct terms terms;
};

/* Fills in only the run, and refuses one that is invalid or unsteady. */
int baseline_measure(const struct recording *recording, struct baseline *baseline,
		     struct error *error);
/* Fills in the rest too, which needs a probe. @baseline points into @recording. */
int baseline_take(const struct recording *recording, struct baseline *baseline,
		  struct error *error);

/* How many requests a second take credits of one type. */
double baseline_credit_requests(const struct baseline *baseline, enum credit credit);
/* Whether any credits that the run uses are finite, or not tapped. */
bool baseline_may_lack_credits(const struct baseline *baseline);
/* How many requests @credits let be outstanding, at @size times their measured size. */
double baseline_credit_slots(const struct baseline *baseline, enum credit credit, double credits,
			     double size);

#endif /* PREDICT_BASELINE_H */
