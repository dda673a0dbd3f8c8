/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How the use of the link moves when the link, or the size of requests, is changed. */
#ifndef PREDICT_WIRE_H
#define PREDICT_WIRE_H

#include "measure/observation.h"

/* Shares of a link's capacity, replays included. Unknown is NAN. */
struct wire_use {
	double down, up;
};

/*
 * If the run's transfers went at the same rate over @link, in requests of @size times the
 * size, and with @descriptors times their descriptors and status.
 */
struct wire_use wire_use_predict(const struct observation *seen, struct link link, double size,
				 double descriptors);

#endif /* PREDICT_WIRE_H */
