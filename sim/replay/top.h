/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A monitor's top under Verilator. Parameters are fixed when RTL is compiled, so each shape is a
 * shared object of its own, which is built when it is first wanted.
 */
#ifndef REPLAY_TOP_H
#define REPLAY_TOP_H

#include <stddef.h>

/* Its value is in the host's byte order, and must have no bit set above its width. */
struct pin {
	const char *name;
	void *value;
	unsigned int bits;
};

struct top {
	const struct pin *pins; /* ends with an empty one */
	void (*clock)(void); /* one cycle */
};

/* What the shared object exports. */
#define TOP_SYMBOL "replay_top"

struct error;

/* @parameters is " NAME=VALUE" for each. NULL on failure. */
const struct top *top_load(const char *bus, const char *parameters, struct error *error);
/* @name must be one of its ports. */
const struct pin *top_pin(const struct top *top, const char *name);

#endif /* REPLAY_TOP_H */
