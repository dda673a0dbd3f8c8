// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "synthetic.h"

#define CLOCK_HZ 250000000
#define READ_BYTES 256
#define DESCRIPTOR_BYTES 32
#define LINK_BYTES 126.03

#define ADD(run, ID, count) add(run, PERF_EVIDENCE_##ID, count)
#define SET(run, ID, value) snapshot_set(&(run)->snapshot, PERF_EVIDENCE_##ID, (uint64_t)(value))

static void add(struct synthetic *run, unsigned int id, double count)
{
	snapshot_set(&run->snapshot, id, run->snapshot.value[id] + (uint64_t)count);
}

static void add_share(struct synthetic *run, unsigned int id, double share, double cycles)
{
	if (share != UNTAPPED)
		add(run, id, share * cycles);
}

static void count_reads(struct synthetic *run, struct traffic t, double cycles)
{
	double reads = floor(t.reads * cycles), descriptors = floor(t.descriptors * reads);
	double bytes = (reads - descriptors) * READ_BYTES + descriptors * DESCRIPTOR_BYTES;

	ADD(run, ISSUE_CYCLES, reads);
	ADD(run, REQUESTS_ISSUED, reads);
	ADD(run, REQUESTS_RETIRED, reads);
	ADD(run, COMPLETIONS, reads);
	ADD(run, BYTES_ISSUED, bytes);
	ADD(run, BYTES_RETIRED, bytes);
	ADD(run, READ_OVERHEAD_BYTES, descriptors * DESCRIPTOR_BYTES);
	ADD(run, READ_SIZE_256, reads - descriptors);
}

static void count(struct synthetic *run, struct traffic t, double cycles)
{
	double occupancy = t.occupancy ?: t.reads * UNLOADED_CYCLES;

	run->snapshot.time_ns += (uint64_t)(cycles * 1e9 / CLOCK_HZ);
	for (unsigned int id = 0; id <= PERF_EVIDENCE_COMPLETIONS_FAILED; id++)
		add(run, id, 0);
	/* With no level of occupancy, a run may always have started and ended with none. */
	run->snapshot.present[0] &= ~(1ULL << PERF_EVIDENCE_OCCUPANCY);
	ADD(run, CYCLES, cycles);
	count_reads(run, t, cycles);
	ADD(run, OCCUPANCY_SAMPLES, cycles);
	ADD(run, OCCUPANCY_ACCUM, occupancy * cycles);
	ADD(run, READ_BUSY, (t.busy ?: fmin(occupancy, 1)) * cycles);
	SET(run, OCCUPANCY_MAX, t.peak ?: ceil(occupancy));
	SET(run, RTT_MIN, t.shortest ?: or_zero(ratio(occupancy, t.reads)));
	ADD(run, STALL_NO_TAG, t.no_tag * cycles);
	ADD(run, STALL_NO_CREDIT, t.no_credit * cycles);
	ADD(run, STALL_NO_WORK, t.no_work * cycles);
	ADD(run, STALL_HOST, t.host * cycles);
	ADD(run, STALL_NO_BUFFER, t.no_buffer * cycles);
	ADD(run, REPLAY_RX_BYTES, t.replayed * LINK_BYTES * cycles);
	add_share(run, PERF_EVIDENCE_COMPLETIONS_HELD, t.held, cycles);
	add_share(run, PERF_EVIDENCE_ENGINE_FULL, t.engine_full, cycles);
	add_share(run, PERF_EVIDENCE_COMPLETION_CYCLES, t.arriving ?: t.reads / 4, cycles);
}

struct synthetic synthetic_start(void)
{
	const struct traffic alone = { .reads = 1.0 / UNLOADED_CYCLES, .no_work = 0.996 };
	const double samples = 2000;
	struct synthetic run = { .recording = recording_new(NULL) };
	struct recording *recording = run.recording;

	recording->facts = (struct recording_facts){
		.simulated = true, .clock_hz = CLOCK_HZ, .tags = POOL, .address_bits = 64
	};
	recording->path.count = 1;
	recording->path.hop[0] = (struct hop){
		.type = HOP_ENDPOINT,
		.link = { 4, 16, STATE_OFF },
		.mps_bytes = READ_BYTES,
		.mrrs_bytes = READ_BYTES,
		.extended_tags = STATE_ON,
		.ten_bit_tags = STATE_OFF,
	};
	recording_add_phase(recording, PHASE_PROBE);
	count(&run, alone, 0);
	recording_add_snapshot(recording, &run.snapshot);
	count(&run, alone, samples * UNLOADED_CYCLES);
	ADD(&run, RTT_UNLOADED_COUNT, samples);
	ADD(&run, RTT_UNLOADED_SUM, samples * UNLOADED_CYCLES);
	recording_add_snapshot(recording, &run.snapshot);
	return run;
}

void synthetic_add(struct synthetic *run, struct traffic traffic, unsigned int intervals)
{
	if (run->recording->phase != PHASE_RUN) {
		run->snapshot = (struct perf_evidence_snapshot){};
		count(run, traffic, 0);
		recording_add_phase(run->recording, PHASE_RUN);
		recording_add_snapshot(run->recording, &run->snapshot);
	}
	while (intervals--) {
		count(run, traffic, INTERVAL_CYCLES);
		recording_add_snapshot(run->recording, &run->snapshot);
	}
}

const struct contract *synthetic_contract(double gb_s)
{
	static struct contract contract = {
		.transfers = { 1, { READ_BYTES }, { 1 } },
		.read_share = 1,
		.concurrency = 512,
		.design = { .round_trip_ps = 1000000,
			    .payload_bytes = READ_BYTES,
			    .tags = POOL,
			    .link = { 4, 16, STATE_OFF } },
		.taps_verified_by = "construction",
		.tolerance = 0.02,
	};

	contract.rate_bytes_per_s = (uint64_t)(gb_s * 1e9);
	return &contract;
}

const struct verdict *synthetic_judge(struct synthetic *run, const struct contract *contract)
{
	static struct verdict verdict;

	recording_finish(run->recording);
	verdict_reach(contract, run->recording, (struct judging){}, &verdict);
	return &verdict;
}
