/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * All that the gate keeps of one recording, however long it is. Whoever reads
 * the evidence fills in the facts, and then passes on each record in order.
 */
#ifndef MEASURE_RECORDING_H
#define MEASURE_RECORDING_H

#include "base/notes.h"
#include "measure/series.h"
#include "pcie/host_facts.h"

enum phase {
	PHASE_NONE,
	PHASE_PROBE,
	PHASE_RUN,
	PHASE_OTHER, /* from a later release; its snapshots are passed over */
};

/* How the workload ended. */
enum ending {
	ENDING_UNKNOWN,
	ENDING_EXITED, /* by itself */
	ENDING_STOPPED, /* by the duration or a signal, or there was no command */
};

struct recording_facts {
	bool simulated;
	uint64_t clock_hz;
	uint64_t tags;
	uint64_t address_bits;
	uint32_t inferred; /* the flags of inference_table */
	enum ending ending;
	bool has_host;
	struct host_facts host; /* during the run */
	/* Each of these is empty if the header does not give it. */
	char build_id[65];
	char kernel[128];
	char command[1024];
	char contract_sha256[65];
	char load[128];
};

/* The part of the run to judge, in seconds of device time from its first snapshot. */
struct time_range {
	bool chosen;
	double from_s;
	double to_s; /* may be INFINITY */
};

struct recording {
	struct recording_facts facts;
	struct time_range range;
	struct path path; /* as it was during the range */
	struct notes problems; /* each makes the evidence invalid */
	bool untrusted; /* one of them leaves no figure worth showing */
	bool broken; /* one of them is that two snapshots cannot be subtracted */
	bool may_idle; /* it is a look at a live device, so having no traffic is no problem */

	uint64_t snapshots; /* of the run */
	uint64_t dropped; /* lost on the way; they only make intervals longer */
	double length_s; /* of the whole run */
	struct span total; /* of the range */
	struct series series; /* of the range */
	double imbalance; /* the most by which occupancy strayed from issues less retires */
	struct span whole; /* of the run without its idle ends, if a range is chosen */
	struct span probe; /* without its first interval with samples, which may be cold */
	struct span probe_start; /* that interval */

	/* Where the reading has got to. */
	enum phase phase;
	struct span whole_idle; /* after @whole, which it joins if traffic resumes */
	bool has_previous;
	struct perf_evidence_snapshot previous;
};

/* @range may be NULL. Release it with free(). */
struct recording *recording_new(const struct time_range *range);

void recording_add_phase(struct recording *recording, enum phase phase);
void recording_add_snapshot(struct recording *recording,
			    const struct perf_evidence_snapshot *snapshot);
void recording_add_config(struct recording *recording, const struct path *path);
/* Call it after the last record. */
void recording_finish(struct recording *recording);
/* Notes a problem after which no figure can be trusted. */
void recording_distrust(struct recording *recording, const char *problem);

#endif /* MEASURE_RECORDING_H */
