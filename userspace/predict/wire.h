/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How the use of the link moves when the link, or the size of requests, is changed. */
#ifndef PREDICT_WIRE_H
#define PREDICT_WIRE_H

#include "gate/run.h"

/* Shares of a link's capacity, replays included. Unknown is NAN. */
struct wire_use {
	double down, up;
};

/* If @run's payload went at the same rate over @link, in requests of @size times the size. */
struct wire_use wire_use_predict(const struct run *run, struct link link, double size);

#endif /* PREDICT_WIRE_H */
