// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>

#include "refdev.h"
#include "measure.h"

/* A prime, so that it falls on every phase of a regular workload. */
#define TAP_FAULT_PERIOD 61
#define ENDLESS_FAULT_CYCLES 8000000
#define RAMP_START 0.3
#define RAMP_STEP_CYCLES 256
#define RAMP_MEASURED_REQUESTS 2000

static void corrupt_taps(const struct refdev *device, struct block_taps *taps)
{
	switch (device->fault) {
	case FAULT_OVERLAP:
		taps->stall_no_credit |= !taps->issue;
		taps->stall_host |= !taps->issue;
		break;
	case FAULT_STALL_ISSUING:
		taps->stall_host |= taps->issue;
		taps->write_stall_host |= taps->write;
		break;
	case FAULT_OVER_POOL:
		taps->occupancy = device->settings.tags + 1;
		break;
	case FAULT_FAILED_COMPLETIONS:
		taps->completions_failed = taps->completions;
		break;
	default:
		break;
	}
}

static void step_ramp(struct refdev *device, uint64_t cycle)
{
	const struct load *load = &device->load;
	double done = MIN((double)(cycle - load->fault_from) / load->fault_cycles, 1);

	model_throttle(device->model,
		       load->unthrottled_gb_s * (RAMP_START + (1 - RAMP_START) * done));
}

static void negotiate(struct refdev *device)
{
	struct negotiated terms = config_space_negotiated(&device->config);

	model_negotiate(device->model, &terms);
}

/* A link that cannot get narrower gets slower. */
static void train_link(struct refdev *device, bool degraded)
{
	struct link_setting link = device->settings.link;

	if (degraded && link.width > 1)
		link.width /= 2;
	else if (degraded && link.generation > 1)
		link.generation--;
	config_space_set_link(&device->config, link);
	negotiate(device);
}

static void apply_fault(struct refdev *device, enum fault fault)
{
	device->fault = fault;
	model_pause(device->model, fault == FAULT_IDLE);
	model_throttle(device->model, device->load.settings.hidden_gb_s);
	train_link(device, device->link_degraded);
}

static void end_load(struct refdev *device, enum load_state state)
{
	device->load.state = state;
	device->load.totals = *model_totals(device->model);
	apply_fault(device, device->standing_fault);
}

/* This runs inside the cycle, so that a load is the same however the block is being read. */
static void step_load(struct refdev *device)
{
	uint64_t cycle = model_totals(device->model)->cycles;

	if (cycle == device->load.cycles || model_has_exited(device->model))
		refdev_stop_load(device);
	if (device->fault == FAULT_RAMP && cycle % RAMP_STEP_CYCLES == 0)
		step_ramp(device, cycle);
	if (device->fault == FAULT_RETRAIN &&
	    cycle == device->load.fault_from + device->load.fault_cycles / 2)
		train_link(device, true);
	if (device->load.state == LOAD_DRAINING && model_is_drained(device->model))
		end_load(device, LOAD_DONE);
}

static void feed(void *context, struct block_taps *taps)
{
	struct refdev *device = context;

	model_step(device->model, taps);
	if (device->fault && device->cycles % TAP_FAULT_PERIOD == 0)
		corrupt_taps(device, taps);
	if (refdev_is_busy(device))
		step_load(device);
	device->cycles++;
}

static void start_model(struct refdev *device, const struct settings *settings)
{
	struct negotiated terms = config_space_negotiated(&device->config);

	device->load.settings = *settings;
	model_start(device->model, settings, &terms);
}

static void reset_function(struct refdev *device)
{
	if (refdev_is_busy(device))
		end_load(device, LOAD_ABORTED);
	start_model(device, &device->settings);
	model_stop(device->model);
	block_reset(device->block);
}

void refdev_reset(struct refdev *device)
{
	config_space_init(&device->config, &device->settings);
	reset_function(device);
}

static enum block_variant choose_variant(const struct settings *settings)
{
	if (settings->fault == FAULT_UNLATCHED)
		return BLOCK_UNLATCHED;
	if (settings->taps == TAPS_BASIC_ONLY)
		return BLOCK_BASIC_ONLY;
	return settings->taps == TAPS_ALL ? BLOCK_ALL_TAPS : BLOCK_BASIC_TAPS;
}

struct refdev *refdev_new(const struct settings *settings, struct error *error)
{
	struct refdev *device = calloc(1, sizeof(*device));

	if (device) {
		device->model = model_new();
		device->block = block_new(choose_variant(settings), settings->tags, feed, device);
	}
	if (!device || !device->model || !device->block) {
		refdev_free(device);
		error_set(error, "out of memory");
		return NULL;
	}
	device->settings = *settings;
	device->standing_fault = settings->fault;
	device->fault = settings->fault;
	refdev_reset(device);
	return device;
}

void refdev_free(struct refdev *device)
{
	if (!device)
		return;
	if (device->block)
		block_free(device->block);
	model_free(device->model);
	free(device);
}

/* The block cannot be reset from inside its own cycle, so that fault is injected here. */
void refdev_run(struct refdev *device, uint64_t cycles)
{
	uint64_t due = device->load.fault_from + device->load.fault_cycles / 2;
	uint64_t cycle = model_totals(device->model)->cycles;

	if (device->fault == FAULT_RESET && refdev_is_busy(device) && cycle + cycles > due) {
		uint64_t before = due - MIN(cycle, due);

		device->fault = FAULT_NONE;
		block_run(device->block, before);
		block_reset(device->block);
		cycles -= before;
	}
	block_run(device->block, cycles);
}

void refdev_start_load(struct refdev *device, const struct settings *settings, uint64_t cycles)
{
	struct load *load = &device->load;

	refdev_drain(device);
	if (settings->aspm != device->settings.aspm) {
		device->settings.aspm = settings->aspm;
		config_space_set_aspm(&device->config, settings->aspm);
	}
	if (settings->fault == FAULT_RAMP)
		load->unthrottled_gb_s =
			measure_rates(device->model, settings, RAMP_MEASURED_REQUESTS).payload_gb_s;
	start_model(device, settings);
	load->state = LOAD_RUNNING;
	load->cycles = cycles;
	refdev_time_fault(device, cycles ? cycles : ENDLESS_FAULT_CYCLES);
	apply_fault(device, settings->fault);
	if (settings->fault == FAULT_RAMP)
		step_ramp(device, 0);
}

void refdev_time_fault(struct refdev *device, uint64_t cycles)
{
	device->load.fault_from = model_totals(device->model)->cycles;
	device->load.fault_cycles = cycles;
}

void refdev_stop_load(struct refdev *device)
{
	model_stop(device->model);
	if (device->load.state == LOAD_RUNNING)
		device->load.state = LOAD_DRAINING;
}

void refdev_drain(struct refdev *device)
{
	refdev_stop_load(device);
	while (refdev_is_busy(device))
		block_run(device->block, 1);
}

bool refdev_is_busy(const struct refdev *device)
{
	return device->load.state == LOAD_RUNNING || device->load.state == LOAD_DRAINING;
}

const struct model_totals *refdev_totals(const struct refdev *device)
{
	return refdev_is_busy(device) ? model_totals(device->model) : &device->load.totals;
}

void refdev_set_fault(struct refdev *device, enum fault fault)
{
	if (fault == FAULT_RESET) {
		block_reset(device->block);
		return;
	}
	device->standing_fault = fault;
	device->link_degraded = fault == FAULT_RETRAIN;
	apply_fault(device, fault);
}

void refdev_write_config(struct refdev *device, uint32_t offset, unsigned int bytes, uint32_t value)
{
	if (config_space_write(&device->config, offset, bytes, value)) {
		config_space_reset_function(&device->config, &device->settings);
		reset_function(device);
	}
	negotiate(device);
}

static uint64_t read_block(struct refdev *device, uint32_t offset, unsigned int bytes)
{
	uint64_t value;

	if (bytes == 8)
		value = block_read64(device->block, offset);
	else
		value = block_read32(device->block, offset);
	if (device->fault == FAULT_BAD_MAGIC && offset == PERF_EVIDENCE_REG_MAGIC)
		value ^= 0xff;
	if (device->fault == FAULT_BAD_VERSION && offset == PERF_EVIDENCE_REG_VERSION)
		value += 1 << 16;
	if (device->fault == FAULT_BAD_VERSION && offset == PERF_EVIDENCE_REG_MAGIC)
		value += bytes == 8 ? 1ULL << 48 : 0;
	return value;
}

uint64_t refdev_read(struct refdev *device, uint32_t offset, unsigned int bytes)
{
	device->block_reads++;
	offset -= device->settings.bar_offset;
	if (device->fault == FAULT_DEAD)
		return UINT64_MAX;
	if (offset >= PERF_EVIDENCE_WINDOW_BYTES)
		return 0;
	return read_block(device, offset & ~3U, bytes) >> (8 * (offset & 3));
}

void refdev_write(struct refdev *device, uint32_t offset, unsigned int bytes, uint64_t value)
{
	device->block_writes++;
	offset -= device->settings.bar_offset;
	if (device->fault == FAULT_DEAD || offset >= PERF_EVIDENCE_WINDOW_BYTES || offset % 4)
		return;
	if (device->fault == FAULT_STUCK && offset == PERF_EVIDENCE_REG_COMMAND)
		return;
	for (unsigned int done = 0; done + 4 <= bytes; done += 4)
		block_write32(device->block, offset + done, value >> (8 * done));
}
