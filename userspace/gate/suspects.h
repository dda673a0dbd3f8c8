/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The counters can show that the host is slow or far, but not why. These are what may be why. */
#ifndef GATE_SUSPECTS_H
#define GATE_SUSPECTS_H

#include "gate/attribution.h"
#include "gate/run.h"

#define SUSPECTS_MAX 16

struct suspects {
	unsigned int count;
	struct suspect item[SUSPECTS_MAX]; /* the most telling first */
};

/* Finds none unless @attribution blames the host. If it finds none then, a remark says so. */
void suspects_find(struct run *run, const struct attribution *attribution,
		   struct suspects *suspects);

#endif /* GATE_SUSPECTS_H */
