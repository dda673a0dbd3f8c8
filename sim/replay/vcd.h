/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads a value change dump as a flip-flop would see it: one rising edge of a clock at a time. */
#ifndef REPLAY_VCD_H
#define REPLAY_VCD_H

#include "base/error.h"

#define VCD_MAX_BITS 512
#define VCD_MAX_SIGNALS 40

/* One $var. A vector may be declared in parts, as far down as single bits. */
struct vcd_variable {
	const char *scope; /* with dots; the variables of one $scope share the pointer */
	char *name;
	char *code;
	unsigned int low, bits;
};

/* Bit n is bit n % 8 of byte n / 8. An x or z is 0 in @bits, and 1 in @unknown. */
struct vcd_value {
	uint8_t bits[VCD_MAX_BITS / 8];
	uint8_t unknown[VCD_MAX_BITS / 8];
};

struct vcd_signal {
	char name[256]; /* with its scope */
	unsigned int bits;
	struct vcd_value value; /* before the edge: what changes at its very time comes after it */
	struct vcd_value next;
	bool changed;
};

struct vcd;

/* Reads the declarations of @file, or of standard input for "-". */
struct vcd *vcd_open(const char *file, struct error *error);
void vcd_close(struct vcd *vcd);

/* The list ends with one that has no name. */
const struct vcd_variable *vcd_variables(const struct vcd *vcd);
/* Follows the whole vector that @variable is part of. NULL if that is too wide. */
const struct vcd_signal *vcd_watch(struct vcd *vcd, const struct vcd_variable *variable,
				   struct error *error);

/* Returns 1 at the next rising edge of @clock, 0 at the end, or -1. */
int vcd_next_edge(struct vcd *vcd, const struct vcd_signal *clock, struct error *error);
/* Of that edge. */
uint64_t vcd_ticks(const struct vcd *vcd);
/* The length of a tick. */
uint64_t vcd_tick_fs(const struct vcd *vcd);
const char *vcd_name(const struct vcd *vcd);

#endif /* REPLAY_VCD_H */
