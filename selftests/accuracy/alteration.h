/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A random change to a device, as the model's settings and as `predict link` is told it. */
#ifndef ACCURACY_ALTERATION_H
#define ACCURACY_ALTERATION_H

#include "refdev/random.h"
#include "trial.h"

#define ALTERATION_MAX_TERMS 4

struct alteration {
	struct settings device;
	unsigned int count;
	char term[ALTERATION_MAX_TERMS][48]; /* TERM=VALUE */
};

/*
 * Makes tags, request size, round trip, link or credits twice or half as good. @drawn
 * starts at 0 and keeps a change from coming twice. Returns false if none is left.
 */
bool alteration_draw(struct alteration *alteration, const struct settings *device,
		     struct random *random, unsigned int *drawn);

#endif /* ACCURACY_ALTERATION_H */
