/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What happens to text on its way from a terminal to a bug report. */
#ifndef INSPECT_DAMAGE_H
#define INSPECT_DAMAGE_H

#include <stdio.h>

#include "base/util.h"
#include "refdev/random.h"

struct text {
	char *bytes; /* ends in a NUL that the length leaves out */
	size_t length;
	char history[256];
};

/* Changes that lose nothing: a few of them, in the order in which they happen. */
void damage_harmlessly(struct text *text, struct random *random);
/* Drops lines, but keeps those that start a device. */
void damage_drop_lines(struct text *text, struct random *random);

#endif /* INSPECT_DAMAGE_H */
