/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A verdict's parts for a device with no counter block, from a benchmark's repeated figures. */
#ifndef GATE_MEASURED_H
#define GATE_MEASURED_H

#include "gate/causes.h"
#include "gate/suspects.h"
#include "metrics/benchmark.h"

/* What the device's path says of the figures. */
struct path_evidence {
	struct link link; /* the tightest; zeros if it is unknown */
	char impossible[NOTE_BYTES]; /* why no such rate can have crossed it; or empty */
	char link_is_limit[NOTE_BYTES]; /* the evidence for that; or empty */
	struct suspects suspects;
};

/* @recording holds only the path. @path is NULL if no device was given. */
void measured_examine(const struct contract *contract, const struct recording *recording,
		      const struct benchmark *benchmark, const struct path_evidence *path,
		      struct run *run);
/* Names the link if it is the limit. Any other miss is unexplained, and nothing is ruled out. */
void measured_attribute(const struct run *run, const struct path_evidence *path,
			struct attribution *attribution, struct cause causes[LIMIT_COUNT]);

#endif /* GATE_MEASURED_H */
