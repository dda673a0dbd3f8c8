/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What a recording shows, with no contract. Every command starts from here, so they all
 * have one idea of what is valid and one of the rate.
 */
#ifndef MEASURE_OBSERVATION_H
#define MEASURE_OBSERVATION_H

#include "measure/measurement.h"
#include "measure/steadiness.h"

struct observation {
	const struct recording *recording;
	struct notes problems; /* why the evidence is invalid */
	struct notes remarks; /* what is odd, but does not void it */
	bool measured; /* if not, every figure that comes from a counter is NAN */
	double clock_hz; /* by which cycles become seconds */
	double tolerance;
	struct steadiness steadiness;
	struct measurement measurement; /* of the judged run */
	/* Of an uneven run: its windows under the mean, and the others. */
	struct measurement slow, fast;
};

/* A rate over the judged run, in units a second. */
struct rate {
	double mean;
	double low, high; /* its 95% interval; NAN if too few windows are alike */
	/* What the run can be trusted to keep up: less than the mean if it drifts or ends slow. */
	double sustained;
	char why[NOTE_BYTES]; /* it is less; empty if it is not */
	double drift; /* from the first half to the second, as a share */
};

/* A change between the halves of the run within @tolerance is no drift. @seen points into it. */
void observe(const struct recording *recording, double tolerance, struct observation *seen);

/* For a device with no counters: every figure is unknown, and that is no problem. */
void observe_nothing(const struct recording *recording, struct observation *seen);

/* Whether there are too few windows to tell a rate from a transient. */
bool observation_is_short(const struct observation *seen);
struct rate observation_rate(const struct observation *seen, span_value_fn *amount);
/* The share of the time since the traffic began that is an idle end, unlike any earlier gap. */
double observation_idle_end(const struct observation *seen);
/* Writes why one rate cannot stand for the run, and returns @buffer; or returns NULL. */
const char *observation_unsteady(const struct observation *seen, char *buffer, size_t size);

#endif /* MEASURE_OBSERVATION_H */
