// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "base/statistics.h"
#include "measure/device_clock.h"
#include "measure/thresholds.h"

/* A good crystal is this close, and so the host's own is no better a witness. */
#define CRYSTAL_TOLERANCE 0.0001
/* The median of n normal values has an error of this many median deviations over root n. */
#define MEDIAN_ERROR 1.86

/*
 * The median of the slopes between snapshots half a run apart, which no one late stamp
 * can move. @doubt is how far from the truth that may still be.
 */
static double median_slope(const struct series *series, double *doubt)
{
	unsigned int length = (series->count + 1) / 2, count = 0;
	double slopes[SERIES_MAX_WINDOWS], cycles = 0, seconds = 0, median;

	for (unsigned int i = 0; i < series->count; i++) {
		cycles += SPAN(&series->window[i].span, CYCLES);
		seconds += series->window[i].span.host_s;
		if (i >= length) {
			cycles -= SPAN(&series->window[i - length].span, CYCLES);
			seconds -= series->window[i - length].span.host_s;
		}
		if (i + 1 >= length && seconds > 0)
			slopes[count++] = cycles / seconds;
	}
	median = statistics_median(slopes, count);
	for (unsigned int i = 0; i < count; i++)
		slopes[i] = fabs(slopes[i] - median);
	*doubt = MEDIAN_ERROR * statistics_median(slopes, count) / sqrt(count);
	return median;
}

double device_clock_rate(const struct recording *recording)
{
	const struct span *total = &recording->total;
	double declared = (double)recording->facts.clock_hz;
	double seen = ratio(SPAN(total, CYCLES), total->host_s);
	double doubt = seen * STAMP_SLACK_S / total->host_s;

	if (recording->facts.simulated)
		return declared;
	if (recording->series.count >= WINDOWS_NEEDED)
		seen = median_slope(&recording->series, &doubt);
	if (seen > 0 && fabs(seen - declared) > fmax(doubt, CRYSTAL_TOLERANCE * declared))
		return seen;
	return declared;
}
