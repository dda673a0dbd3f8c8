// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * usage: stretch RECORDING SNAPSHOTS [DIP]
 *
 * Prints long evidence, each interval of which is the whole run of a short and steady
 * RECORDING. In interval DIP the engine has no work for as long again, so the rate halves.
 */
#include <err.h>
#include <math.h>
#include <stdlib.h>

#include "evidence/format.h"
#include "evidence/reader.h"
#include "evidence/writer.h"

static struct error error;

static void must(int status)
{
	if (status)
		errx(2, "%s", error.text);
}

static void write_header(struct evidence_writer *writer, const char *file,
			 const struct recording_facts *facts)
{
	const struct perf_evidence_info info = {
		.clock_hz = facts->clock_hz,
		.tags = facts->tags,
		.address_bits = facts->address_bits,
		.flags = PERF_EVIDENCE_FLAG_SIMULATED,
	};
	struct json_object *first_record = json_object_from_file(file);
	struct perf_evidence_path path;
	const struct evidence_header header = { &info, &path, .command = "stretch" };

	must(evidence_path_from_json(json_object_object_get(first_record, "path"), &path, &error));
	must(evidence_write_header(writer, &header, &error));
	json_object_put(first_record);
}

static void advance(struct perf_evidence_snapshot *snapshot, const struct span *span)
{
	for (unsigned int id = 0; id < PERF_EVIDENCE_NR_COUNTERS; id++) {
		bool sum = counter_table[id].kind == PERF_EVIDENCE_KIND_SUM;

		if (!isnan(span->value[id]))
			snapshot_set(snapshot, id,
				     (sum ? snapshot->value[id] : 0) + (uint64_t)span->value[id]);
	}
	snapshot->time_ns += (uint64_t)(span->host_s * 1e9);
}

static void idle(struct perf_evidence_snapshot *snapshot, uint64_t cycles)
{
	snapshot->value[PERF_EVIDENCE_CYCLES] += cycles;
	snapshot->value[PERF_EVIDENCE_OCCUPANCY_SAMPLES] += cycles;
	snapshot->value[PERF_EVIDENCE_STALL_NO_WORK] += cycles;
	snapshot->value[PERF_EVIDENCE_WRITE_STALL_NO_WORK] += cycles;
}

static void write_phase(struct evidence_writer *writer, const char *name, const struct span *span,
			unsigned long snapshots, unsigned long dip)
{
	static struct perf_evidence_snapshot snapshot;

	must(evidence_write_phase(writer, name, &error));
	for (unsigned long i = 0; i < snapshots; i++) {
		advance(&snapshot, span);
		if (dip && i == dip)
			idle(&snapshot, (uint64_t)SPAN(span, CYCLES));
		must(evidence_write_snapshot(writer, &snapshot, &error));
	}
}

int main(int argc, char **argv)
{
	struct evidence_writer *writer;
	struct recording *recording;

	if (argc < 3)
		errx(2, "usage: stretch RECORDING SNAPSHOTS [DIP]");
	recording = evidence_read_file(argv[1], &error);
	must(!recording);
	writer = evidence_writer_create("-", &error);
	must(!writer);
	write_header(writer, argv[1], &recording->facts);
	span_add(&recording->probe, &recording->probe_start);
	write_phase(writer, "probe", &recording->probe, 3, 0);
	write_phase(writer, "run", &recording->total, strtoul(argv[2], NULL, 10),
		    strtoul(argv[3] ?: "0", NULL, 10));
	must(evidence_write_end(writer, 0, ENDING_UNKNOWN, NULL, &error) ||
	     evidence_writer_close(writer, &error));
	free(recording);
	return 0;
}
