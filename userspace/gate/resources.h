/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Summaries of a run for its reports: each resource's state, and the efficiency ratios. */
#ifndef GATE_RESOURCES_H
#define GATE_RESOURCES_H

#include "gate/run.h"

#define RESOURCE_COUNT 5

/* Utilisation and saturation are shares, errors a count. NAN where nothing measures it. */
struct resource {
	const char *name;
	double utilisation;
	double saturation;
	double errors;
	const char *meaning; /* of those three, for this resource */
};

enum efficiency_ratio {
	EFFICIENCY_ENCODING,
	EFFICIENCY_PROTOCOL,
	EFFICIENCY_UTILISATION,
	EFFICIENCY_USEFUL_WORK,
	EFFICIENCY_COUNT,
};

struct efficiency {
	const char *name;
	double value;
	double numerator_bytes;
	double denominator_bytes;
	const char *meaning;
};

/* Tags, credits, link, buffer and host. */
void resources_summarise(const struct run *run, struct resource resources[RESOURCE_COUNT]);
/* The link's three ratios are for its busier direction. */
void efficiency_summarise(const struct run *run, struct efficiency ratios[EFFICIENCY_COUNT]);

#endif /* GATE_RESOURCES_H */
