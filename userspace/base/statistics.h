/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The statistics that the gate needs. What cannot be estimated is NAN. */
#ifndef BASE_STATISTICS_H
#define BASE_STATISTICS_H

#include "base/util.h"

/* Of every interval that the tool gives. */
#define CONFIDENCE 0.95

struct estimate {
	double value;
	double error; /* one standard error */
	double freedom; /* its degrees of freedom */
};

/* Sorts @values. */
double statistics_median(double *values, size_t count);
/* The one of @values under and at which half of the weight lies. */
double statistics_weighted_median(const double *values, const double *weights, size_t count);
/* Half the width of the interval at CONFIDENCE, from Student's t. */
double estimate_half_width(struct estimate estimate);

/* sum(@part) / sum(@whole), with the error that it has if the pairs are independent. */
struct estimate statistics_ratio(const double *part, const double *whole, size_t count);
/*
 * Likewise for pairs in time order that may resemble their neighbours: they are
 * merged into a few long batches, and the error grows by whatever correlation
 * is left between those.
 */
struct estimate statistics_serial_ratio(const double *part, const double *whole, size_t count);

#endif /* BASE_STATISTICS_H */
