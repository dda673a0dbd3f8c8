/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Recordings made from stated figures, with no simulation, for tests of the gate's logic. */
#ifndef TOOL_SYNTHETIC_H
#define TOOL_SYNTHETIC_H

#include "gate/verdict.h"

/*
 * The device has 128 tags, a clock of 250 MHz and a gen4 x16 link, and its unloaded round
 * trip is 250 cycles. Its reads are of 256 B, so these many a cycle fill the link.
 */
#define LINK_READS 0.45664
#define UNLOADED_CYCLES 250
#define POOL 128
#define INTERVAL_CYCLES 100000
/* For a share whose tap is not connected. */
#define UNTAPPED (-1)

/* What one interval holds. Shares are of its cycles; whatever they leave is the engine's. */
struct traffic {
	double reads; /* a cycle */
	double occupancy; /* 0 for that of reads which never queue */
	double peak; /* 0 for the mean, rounded up */
	double no_tag, no_credit, no_work, host, no_buffer;
	double held, arriving, engine_full;
	double replayed; /* share of the link */
	double busy; /* with a read outstanding; 0 for all */
	double shortest; /* round trip timed; 0 for the mean */
	double descriptors; /* share of the reads, of 32 B each */
};

struct synthetic {
	struct recording *recording;
	struct perf_evidence_snapshot snapshot;
};

/* Starts a recording, up to the end of its probe. Release .recording with free(). */
struct synthetic synthetic_start(void);
/* The run's first interval starts the run phase. */
void synthetic_add(struct synthetic *run, struct traffic traffic, unsigned int intervals);
/* For @gb_s of reads, from a design that is the device as built. */
const struct contract *synthetic_contract(double gb_s);
/* Ends the recording, and judges it. The verdict lasts until the next call. */
const struct verdict *synthetic_judge(struct synthetic *run, const struct contract *contract);

#endif /* TOOL_SYNTHETIC_H */
