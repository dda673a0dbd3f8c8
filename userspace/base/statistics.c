// SPDX-License-Identifier: GPL-2.0-or-later
#define MATHLIB_STANDALONE
#include <Rmath.h>
#include <stdlib.h>

#include "base/statistics.h"

#define BATCHES 16
#define MAX_CORRELATION 0.8

static int compare_doubles(const void *a, const void *b)
{
	double first = *(const double *)a, second = *(const double *)b;

	return (first > second) - (first < second);
}

double statistics_median(double *values, size_t count)
{
	if (!count)
		return NAN;
	qsort(values, count, sizeof(*values), compare_doubles);
	return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

double statistics_weighted_median(const double *values, const double *weights, size_t count)
{
	double median = NAN, all = 0;

	for (size_t i = 0; i < count; i++)
		all += weights[i];
	for (size_t i = 0; i < count; i++) {
		double below = 0;

		if (values[i] >= median)
			continue;
		for (size_t j = 0; j < count; j++)
			if (values[j] <= values[i])
				below += weights[j];
		if (below >= all / 2)
			median = values[i];
	}
	return median;
}

double estimate_half_width(struct estimate estimate)
{
	if (!(estimate.freedom > 0))
		return NAN;
	return estimate.error * qt((1 + CONFIDENCE) / 2, estimate.freedom, true, false);
}

struct estimate statistics_ratio(const double *part, const double *whole, size_t count)
{
	struct estimate estimate = { NAN, NAN, (double)count - 1 };
	double parts = 0, wholes = 0, squares = 0;

	for (size_t i = 0; i < count; i++) {
		parts += part[i];
		wholes += whole[i];
	}
	if (!(wholes > 0))
		return estimate;
	estimate.value = parts / wholes;
	for (size_t i = 0; i < count; i++)
		squares += pow(part[i] - estimate.value * whole[i], 2);
	if (count > 1)
		estimate.error = sqrt(squares * (double)count / estimate.freedom) / wholes;
	return estimate;
}

/* Of the residuals at lag 1, less the bias of a short series; never negative. */
static double correlation(const double *part, const double *whole, size_t count, double ratio)
{
	double squares = 0, products = 0, previous = 0, found;

	for (size_t i = 0; i < count; i++) {
		double residual = part[i] - ratio * whole[i];

		squares += residual * residual;
		products += residual * previous;
		previous = residual;
	}
	if (!(squares > 0))
		return 0;
	found = products / squares;
	return fmin(fmax(found + (1 + 3 * found) / (double)count, 0), MAX_CORRELATION);
}

struct estimate statistics_serial_ratio(const double *part, const double *whole, size_t count)
{
	size_t batches = count < BATCHES ? count : BATCHES;
	double parts[BATCHES] = {}, wholes[BATCHES] = {}, alike;
	struct estimate estimate;

	for (size_t i = 0; i < count; i++) {
		parts[i * batches / count] += part[i];
		wholes[i * batches / count] += whole[i];
	}
	estimate = statistics_ratio(parts, wholes, batches);
	alike = correlation(parts, wholes, batches, estimate.value);
	estimate.error *= sqrt((1 + alike) / (1 - alike));
	return estimate;
}
