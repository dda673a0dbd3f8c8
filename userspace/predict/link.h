/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The ceiling on a run's rate after a change. Each resource has a use, the share of
 * it that the measured rate would take, and the busiest one sets the ceiling. The
 * limit of the run was in full use. Of the others, tags and link follow from the
 * arithmetic, and the rest were in use at least while they stalled the engine.
 */
#ifndef PREDICT_LINK_H
#define PREDICT_LINK_H

#include "predict/base_run.h"

/* The share of a link left to acks, flow control and skips, until a run has filled it. */
#define PREDICT_DLLP_SHARE 0.045
#define PREDICT_MAX_RANKED 8

struct prediction {
	struct change change;
	double rate; /* of payload, in bytes a second */
	double useful_rate; /* the same less descriptors and status; NAN if they are not tapped */
	double gain; /* in the transfers done: 0.5 for half as much again */
	enum limit limit;
};

/* Refuses a change whose effect the evidence cannot tell. */
int predict_link(const struct base_run *base, const struct change *change,
		 struct prediction *prediction, struct error *error);
/* Relaxes each term that applies by one step. Returns how many, the best first. */
unsigned int predict_link_rank(const struct base_run *base,
			       struct prediction ranked[PREDICT_MAX_RANKED]);

#endif /* PREDICT_LINK_H */
