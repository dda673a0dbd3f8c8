/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the part of a run between warm-up and drain, and says whether it was steady. */
#ifndef MEASURE_STEADINESS_H
#define MEASURE_STEADINESS_H

#include "base/statistics.h"
#include "measure/recording.h"

struct steadiness {
	unsigned int first, count; /* the windows of the series that are judged */
	uint64_t windows; /* that those stand for */
	struct span span; /* those as one; the whole range if there are none */
	double trimmed_share; /* of the run, dropped as warm-up and drain */
	double lowest_share; /* the slowest window's rate over the median */
	double rate_drift; /* from the first half to the second */
	struct notes faults; /* none if the run was steady */
};

typedef double span_value_fn(const struct span *span);

void steadiness_judge(const struct recording *recording, double tolerance,
		      struct steadiness *steadiness);
/* What @bytes counts, a second, over the judged windows. */
struct estimate steadiness_rate(const struct recording *recording,
				const struct steadiness *steadiness, span_value_fn *bytes);

#endif /* MEASURE_STEADINESS_H */
