/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What one measurement shows to be full. Reads in flight are served by the host, the link
 * and the device in turn, and if they queue, it is for one of those servers.
 */
#ifndef GATE_BOTTLENECK_H
#define GATE_BOTTLENECK_H

#include "gate/limits.h"
#include "measure/measurement.h"

struct server {
	enum limit
		limit; /* LIMIT_NONE if there is no queue; LIMIT_UNEXPLAINED if it is not known */
	double use; /* the share of the time for which it was busy; 1 if it always was */
};

/* Whether mean occupancy is at the usable tags. */
bool pool_is_pinned(const struct measurement *m);
/* Whether reads take longer under load than they do alone. */
bool reads_queue(const struct measurement *m);
/* Whether a queue is there that is not only the device holding completions back for a while. */
bool host_may_queue(const struct measurement *m);
/* Whether reads come in bursts, and their time on the link is a good part of their wait. */
bool bursts_wait_for_link(const struct measurement *m);

/* The link, if it was full whenever requests lacked nothing; else LIMIT_NONE. */
enum limit link_behind_refusals(const struct measurement *m);
/* The link or the device, if it was full all the time; else LIMIT_NONE. */
enum limit server_always_full(const struct measurement *m);
/* Failing that, what reads queue for. */
struct server server_of_queue(const struct measurement *m);

#endif /* GATE_BOTTLENECK_H */
