// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>

#include "evidence/writer.h"
#include "measure.h"
#include "measure/counters.h"
#include "reader.h"
#include "recorder.h"

/* A few more than the 1,000 that make a round trip known. */
#define PROBE_TRANSFERS 1010
#define MIN_WINDOW_ROUND_TRIPS 8
#define IDLE_WINDOW_CYCLES 4096

struct output {
	struct evidence_writer *writer;
	uint32_t taps;
};

struct recorder {
	const struct recording_plan *plan;
	struct refdev *device;
	struct reader reader;
	struct perf_evidence_path path; /* as last written */
	struct output outputs[2];
	struct output *outputs_end;
};

static int add_output(struct recorder *recorder, const char *file, uint32_t taps,
		      struct error *error)
{
	struct evidence_writer *writer = evidence_writer_create(file, error);
	struct evidence_header header = {
		.info = &recorder->reader.info,
		.path = &recorder->path,
		.command = "refdev",
		.load = recorder->plan->load,
	};

	if (!writer)
		return -1;
	*recorder->outputs_end++ = (struct output){ writer, taps };
	return evidence_write_header(writer, &header, error);
}

static int note_config(struct recorder *recorder, struct error *error)
{
	struct perf_evidence_path path;

	config_space_path(&recorder->device->config, &path);
	if (!memcmp(&path, &recorder->path, sizeof(path)))
		return 0;
	recorder->path = path;
	for (struct output *out = recorder->outputs; out < recorder->outputs_end; out++) {
		if (evidence_write_config(out->writer, &path, error))
			return -1;
	}
	return 0;
}

static int take_snapshot(struct recorder *recorder, struct error *error)
{
	struct perf_evidence_snapshot all;

	if (reader_snapshot(&recorder->reader, &all, error) || note_config(recorder, error))
		return -1;
	for (struct output *out = recorder->outputs; out < recorder->outputs_end; out++) {
		struct perf_evidence_snapshot seen = all;

		for (unsigned int id = 0; id < PERF_EVIDENCE_NR_COUNTERS; id++)
			if (counter_table[id].tap & out->taps)
				snapshot_set(&seen, id, all.value[id]);
		if (evidence_write_snapshot(out->writer, &seen, error))
			return -1;
	}
	return 0;
}

static int begin_phase(struct recorder *recorder, const char *name, struct error *error)
{
	for (struct output *out = recorder->outputs; out < recorder->outputs_end; out++) {
		if (evidence_write_phase(out->writer, name, error))
			return -1;
	}
	return 0;
}

/* At depth 1 the first read of every transfer enters an empty pool. */
static int record_probe(struct recorder *recorder, struct error *error)
{
	struct refdev *device = recorder->device;
	struct settings probe = device->settings;
	uint64_t until;

	probe.depth = 1;
	probe.read_share = 100;
	probe.offered_gb_s = 0;
	probe.hidden_gb_s = 0;
	probe.batch = 0;
	probe.fault = FAULT_NONE;
	/* One request a transfer is enough, and the rest of a long one would only take time. */
	for (unsigned int i = 0; i < probe.transfer.count; i++)
		probe.transfer.bytes[i] = MIN(probe.transfer.bytes[i], probe.mrrs);

	refdev_start_load(device, &probe, 0);
	model_time_run(device->model, PACE_NEVER);
	if (begin_phase(recorder, "probe", error) || take_snapshot(recorder, error))
		return -1;
	until = refdev_totals(device)->transfers + PROBE_TRANSFERS;
	while (refdev_totals(device)->transfers < until)
		refdev_run(device, cycles_from_ns(probe.rtt_ns));
	return take_snapshot(recorder, error);
}

/* Returns the cycles that a window needs. Whole round trips keep bursts from beating with it. */
static uint64_t warm_up(struct refdev *device, uint64_t window_requests)
{
	const struct model_totals *totals = refdev_totals(device);
	uint64_t round_trip = cycles_from_ns(device->settings.rtt_ns);
	uint64_t least = MAX(MIN_WINDOW_ROUND_TRIPS * round_trip, RECORDER_MIN_WINDOW_CYCLES);
	struct model_totals start;

	if (device->settings.fault == FAULT_IDLE)
		return IDLE_WINDOW_CYCLES;
	/* Keeps a ramp at its foot, and a reset or retrain away, until the run begins. */
	refdev_time_fault(device, UINT64_MAX);
	while (!measure_is_warm(totals, &device->settings))
		refdev_run(device, round_trip);
	start = *totals;
	while (totals->cycles - start.cycles < least ||
	       totals->requests + totals->writes - start.requests - start.writes < window_requests)
		refdev_run(device, round_trip);
	return totals->cycles - start.cycles;
}

static int record_run(struct recorder *recorder, struct error *error)
{
	const struct recording_plan *plan = recorder->plan;
	struct refdev *device = recorder->device;
	uint64_t window, start;

	refdev_start_load(device, &device->settings, 0);
	model_time_run(device->model, PACE_NEVER);
	window = warm_up(device, plan->window_requests);
	model_time_run(device->model, refdev_totals(device)->cycles);
	if (plan->cycles)
		window = plan->cycles / plan->windows;
	start = device->cycles;
	/* Half a window more puts the middle between two snapshots. */
	refdev_time_fault(device, window * (plan->windows | 1));
	if (begin_phase(recorder, "run", error))
		return -1;
	for (uint64_t i = 0; i <= plan->windows; i++) {
		uint64_t due = start + i * window;

		refdev_run(device, due - MIN(device->cycles, due));
		if (plan->totals)
			plan->totals[i] = *model_totals(device->model);
		if (take_snapshot(recorder, error))
			return -1;
	}
	return 0;
}

static int record(struct recorder *recorder, struct error *error)
{
	const struct recording_plan *plan = recorder->plan;
	bool probes = !plan->skip_probe && recorder->device->settings.read_share > 0;

	if (reader_open(&recorder->reader, recorder->device, error))
		return -1;
	config_space_path(&recorder->device->config, &recorder->path);
	if (add_output(recorder, plan->file, recorder->reader.info.taps, error))
		return -1;
	if (plan->basic_file &&
	    add_output(recorder, plan->basic_file, PERF_EVIDENCE_TAP_BASIC, error))
		return -1;
	if (probes && record_probe(recorder, error))
		return -1;
	return record_run(recorder, error);
}

/* Ends each file, with the problem if @result is one. The first failure is the one reported. */
static int finish(struct recorder *recorder, int result, struct error *error)
{
	const char *problem = result ? error->text : NULL;
	bool exited = !result && !refdev_is_busy(recorder->device);
	enum ending ending = exited ? ENDING_EXITED : ENDING_STOPPED;
	struct error later;

	for (struct output *out = recorder->outputs; out < recorder->outputs_end; out++) {
		result |= evidence_write_end(out->writer, 0, ending, problem,
					     result ? &later : error);
		result |= evidence_writer_close(out->writer, result ? &later : error);
	}
	return result;
}

int recorder_record(const struct settings *settings, const struct recording_plan *plan,
		    struct error *error)
{
	struct recorder recorder = { .plan = plan, .device = refdev_new(settings, error) };
	int result;

	if (!recorder.device)
		return -1;
	recorder.outputs_end = recorder.outputs;
	result = finish(&recorder, record(&recorder, error), error);
	refdev_free(recorder.device);
	return result;
}
