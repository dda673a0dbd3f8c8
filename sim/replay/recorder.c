// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "evidence/writer.h"
#include "measure/counters.h"
#include "recorder.h"

/* More than any monitor and the block together lag the bus by. */
#define DRAIN_CYCLES 64
/* More than it takes to read a snapshot. */
#define READING_CYCLES 1000
#define MIN_CLOCK_HZ 1000

struct recorder {
	struct player *player;
	const struct settings *settings;
	struct error *error;
	bool failed; /* then nothing more is done, and every read gives 0 */
	bool running;
	bool was_reset; /* which drops an access */

	uint16_t *awaddr, *araddr;
	uint64_t *wdata, *rdata;
	uint8_t *wstrb, *awvalid, *wvalid, *awready, *bvalid, *arvalid, *arready, *rvalid;

	FILE *spool;
	uint64_t snapshots, baseline, due;
	struct perf_evidence_snapshot last;
};

static void connect_port(struct recorder *recorder)
{
	const struct top *top = recorder->player->top;

	recorder->awaddr = top_pin(top, "s_axil_awaddr")->value;
	recorder->awvalid = top_pin(top, "s_axil_awvalid")->value;
	recorder->awready = top_pin(top, "s_axil_awready")->value;
	recorder->wdata = top_pin(top, "s_axil_wdata")->value;
	recorder->wstrb = top_pin(top, "s_axil_wstrb")->value;
	recorder->wvalid = top_pin(top, "s_axil_wvalid")->value;
	recorder->bvalid = top_pin(top, "s_axil_bvalid")->value;
	recorder->araddr = top_pin(top, "s_axil_araddr")->value;
	recorder->arvalid = top_pin(top, "s_axil_arvalid")->value;
	recorder->arready = top_pin(top, "s_axil_arready")->value;
	recorder->rdata = top_pin(top, "s_axil_rdata")->value;
	recorder->rvalid = top_pin(top, "s_axil_rvalid")->value;
	*(uint8_t *)top_pin(top, "s_axil_bready")->value = 1;
	*(uint8_t *)top_pin(top, "s_axil_rready")->value = 1;
}

/* A reset before the run undoes whatever was wrong before it. */
static void cycle(struct recorder *recorder)
{
	struct player *player = recorder->player;

	recorder->failed = recorder->failed || player_cycle(player, recorder->error);
	recorder->was_reset |= player->in_reset;
	if (recorder->failed || !recorder->running)
		return;
	if (player->in_reset)
		recorder->failed = error_set(recorder->error,
					     "%s: the bus is reset at %" PRIu64
					     " ns, which voids the run's counts",
					     vcd_name(player->vcd), player->time_ps / 1000);
	else if (*player->since_reset.fault.text)
		recorder->failed = error_set(recorder->error, "%s", player->since_reset.fault.text);
}

/* Runs up to and including the cycle in which @signal is high. */
static void handshake(struct recorder *recorder, const uint8_t *signal)
{
	for (bool seen = false; !seen && !recorder->failed && !recorder->was_reset;) {
		seen = *signal;
		cycle(recorder);
	}
}

/* The port has 64 bits. A register of 32 is in the low half of the result. */
static uint64_t read_register(struct recorder *recorder, uint16_t offset)
{
	*recorder->araddr = offset;
	*recorder->arvalid = 1;
	handshake(recorder, recorder->arready);
	*recorder->arvalid = 0;
	handshake(recorder, recorder->rvalid);
	return recorder->failed ? 0 : *recorder->rdata >> offset % 8 * 8;
}

static void latch(struct recorder *recorder)
{
	*recorder->awaddr = PERF_EVIDENCE_REG_COMMAND;
	*recorder->wdata = PERF_EVIDENCE_COMMAND_SNAPSHOT | PERF_EVIDENCE_COMMAND_RESTART_PEAKS;
	*recorder->wstrb = 0xf;
	*recorder->awvalid = 1;
	*recorder->wvalid = 1;
	handshake(recorder, recorder->awready);
	*recorder->awvalid = 0;
	*recorder->wvalid = 0;
	handshake(recorder, recorder->bvalid);
}

static void fail_to_spool(struct recorder *recorder)
{
	recorder->failed = error_set(recorder->error,
				     "cannot keep snapshots in a temporary file: %s",
				     strerror(errno));
}

static void take_snapshot(struct recorder *recorder)
{
	struct perf_evidence_snapshot *snapshot = &recorder->last;
	uint64_t taps;

	recorder->due = recorder->player->cycles + recorder->settings->snapshot_cycles;
	*snapshot = (struct perf_evidence_snapshot){ .time_ns = recorder->player->time_ps / 1000 };
	latch(recorder);
	taps = read_register(recorder, PERF_EVIDENCE_REG_TAPS);
	for (unsigned int id = 0; id < PERF_EVIDENCE_NR_COUNTERS; id++)
		if (counter_table[id].tap & taps)
			snapshot_set(snapshot, id,
				     read_register(recorder, PERF_EVIDENCE_REG_COUNTER(id)));
	if (fwrite(snapshot, sizeof(*snapshot), 1, recorder->spool) != 1)
		fail_to_spool(recorder);
	recorder->snapshots++;
}

/* The run's first snapshot is the probe's last, and must not wait for the one before it. */
static void play_probe(struct recorder *recorder, uint64_t run_from_ps)
{
	const struct player *player = recorder->player;

	while (!recorder->failed && !player->ended &&
	       (recorder->was_reset || player->time_ps < run_from_ps)) {
		double period_ps = player_period_ps(player);

		if (recorder->was_reset) {
			rewind(recorder->spool);
			recorder->snapshots = 0;
			recorder->due = 0;
			recorder->was_reset = false;
			cycle(recorder);
		} else if (player->cycles >= recorder->due && period_ps > 0 &&
			   (double)(run_from_ps - player->time_ps) > READING_CYCLES * period_ps) {
			take_snapshot(recorder);
		} else {
			cycle(recorder);
		}
	}
	if (!recorder->failed && player->ended)
		recorder->failed = error_set(
			recorder->error,
			"%s ends at %" PRIu64
			" ns, before the run starts; it is cut short, or --run-from is wrong",
			vcd_name(player->vcd), player->time_ps / 1000);
}

static void play_run(struct recorder *recorder)
{
	const struct player *player = recorder->player;

	recorder->running = true;
	recorder->baseline = recorder->snapshots;
	take_snapshot(recorder);
	while (!recorder->failed && !player->ended) {
		if (player->cycles >= recorder->due)
			take_snapshot(recorder);
		else
			cycle(recorder);
	}
	for (unsigned int i = 0; i < DRAIN_CYCLES; i++)
		cycle(recorder);
	take_snapshot(recorder);
}

/* A VCD has no mark at its end, so only the traffic can show that some of it is gone. */
static int check_end(const struct recorder *recorder)
{
	const struct player *player = recorder->player;
	const __u64 *value = recorder->last.value;
	double period_ps = player_period_ps(player);

	if (period_ps < 1 || period_ps > PS_PER_SECOND / MIN_CLOCK_HZ)
		return error_set(recorder->error, "%s: %s has a period of %s; check the $timescale",
				 vcd_name(player->vcd), player->wiring->clock.signal->name,
				 format_time(period_ps / PS_PER_SECOND).text);
	if (!recorder->settings->drained || value[PERF_EVIDENCE_LOST_CYCLES] ||
	    (!value[PERF_EVIDENCE_OCCUPANCY] && !player->offers &&
	     player->since_reset.open_writes <= 0))
		return 0;
	return error_set(
		recorder->error,
		"%s is cut short: it ends at %" PRIu64
		" ns with requests in flight; if the simulation stopped there, give --set drained=0",
		vcd_name(player->vcd), player->time_ps / 1000);
}

static int write_snapshots(struct recorder *recorder, struct evidence_writer *writer)
{
	struct perf_evidence_snapshot snapshot;
	struct error *error = recorder->error;

	if (recorder->baseline && evidence_write_phase(writer, "probe", error))
		return -1;
	for (uint64_t i = 0; i < recorder->snapshots; i++) {
		if (fread(&snapshot, sizeof(snapshot), 1, recorder->spool) != 1) {
			fail_to_spool(recorder);
			return -1;
		}
		if (i && i == recorder->baseline &&
		    evidence_write_snapshot(writer, &snapshot, error))
			return -1;
		if (i == recorder->baseline && evidence_write_phase(writer, "run", error))
			return -1;
		if (evidence_write_snapshot(writer, &snapshot, error))
			return -1;
	}
	return 0;
}

static int write_evidence(struct recorder *recorder, const char *file)
{
	const struct settings *settings = recorder->settings;
	struct perf_evidence_info info = {
		.clock_hz =
			(uint32_t)fmin(round(PS_PER_SECOND / player_period_ps(recorder->player)),
				       UINT32_MAX),
		.address_bits = settings->address_bits,
	};
	struct perf_evidence_path path;
	const struct evidence_header header = {
		&info, &path, .command = settings->name ?: vcd_name(recorder->player->vcd)
	};
	enum ending ending = settings->drained ? ENDING_EXITED : ENDING_STOPPED;
	struct error *error = recorder->error, later;
	struct evidence_writer *writer;
	int result;

	info.version = (uint32_t)read_register(recorder, PERF_EVIDENCE_REG_VERSION);
	info.tags = (uint32_t)read_register(recorder, PERF_EVIDENCE_REG_TAGS);
	info.flags = (uint32_t)read_register(recorder, PERF_EVIDENCE_REG_FLAGS);
	settings_path(settings, &path);
	if (fseek(recorder->spool, 0, SEEK_SET))
		fail_to_spool(recorder);
	writer = recorder->failed ? NULL : evidence_writer_create(file, error);
	if (!writer)
		return -1;
	result = evidence_write_header(writer, &header, error) ||
		 write_snapshots(recorder, writer) ||
		 evidence_write_end(writer, 0, ending, NULL, error);
	return evidence_writer_close(writer, result ? &later : error) || result ? -1 : 0;
}

int recorder_record(struct player *player, const struct settings *settings, uint64_t run_from_ps,
		    const char *file, struct error *error)
{
	struct recorder recorder = { player, settings, error, .was_reset = true,
				     .spool = tmpfile() };
	int result = -1;

	if (!recorder.spool) {
		fail_to_spool(&recorder);
		return -1;
	}
	connect_port(&recorder);
	play_probe(&recorder, run_from_ps);
	play_run(&recorder);
	if (!recorder.failed && !check_end(&recorder))
		result = write_evidence(&recorder, file);
	fclose(recorder.spool);
	return result;
}
