// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <string.h>

#include "control.h"

static int read_settings(const struct control *control, struct settings *settings,
			 struct error *error)
{
	const struct refdev *device = control->device;

	*settings = device->settings;
	settings->fault = device->standing_fault;
	if (settings_set_list(settings, control->text, error))
		return -1;
	return settings_check_load(&device->settings, settings, error);
}

static int start_load(struct control *control, struct error *error)
{
	struct settings settings;

	if (read_settings(control, &settings, error))
		return -1;
	refdev_start_load(control->device, &settings,
			  (uint64_t)control->cycles_high << 32 | control->cycles_low);
	return 0;
}

static int set_fault(struct control *control, struct error *error)
{
	struct settings settings;

	if (read_settings(control, &settings, error))
		return -1;
	if (settings.fault == FAULT_RAMP)
		return error_set(error, "a ramp belongs to one load; use --set fault=ramp");
	refdev_set_fault(control->device, settings.fault);
	return 0;
}

static void add_count(struct control *control, const char *name, uint64_t value)
{
	TEXT_ADD(control->text, "%s=%" PRIu64 "\n", name, value);
}

static void report_counts(struct control *control)
{
	const struct model_totals *totals = refdev_totals(control->device);

	add_count(control, "requests", totals->requests);
	add_count(control, "bytes", totals->bytes);
	add_count(control, "writes", totals->writes);
	add_count(control, "write_bytes", totals->write_bytes);
	add_count(control, "drops", totals->drops);
	add_count(control, "cycles", totals->cycles);
	add_count(control, "running", refdev_is_busy(control->device));
	add_count(control, "bar_reads", control->device->block_reads);
	add_count(control, "bar_writes", control->device->block_writes);
	add_count(control, "bar_unclaimed", control->device->unclaimed);
}

static void run_command(struct control *control, uint32_t command)
{
	struct error error;
	int result = 0;

	control->text[CONTROL_TEXT_BYTES - 1] = '\0';
	if (command == CONTROL_START)
		result = start_load(control, &error);
	else if (command == CONTROL_FAULT)
		result = set_fault(control, &error);
	else if (command == CONTROL_STOP)
		refdev_stop_load(control->device);
	else if (command != CONTROL_COUNTS)
		result = error_set(&error, "unknown command; build refload and refdev together");
	control->failed = result;
	TEXT_SET(control->text, "%s", result ? error.text : "");
	if (command == CONTROL_COUNTS)
		report_counts(control);
}

static bool is_text(uint32_t offset)
{
	return offset >= CONTROL_TEXT && offset <= CONTROL_TEXT + CONTROL_TEXT_BYTES - 4;
}

uint32_t control_read(const struct control *control, uint32_t offset)
{
	uint32_t value = 0;

	if (offset == CONTROL_MAGIC)
		value = CONTROL_MAGIC_VALUE;
	else if (offset == CONTROL_FAILED)
		value = control->failed;
	else if (offset == CONTROL_STATE)
		value = control->device->load.state;
	else if (is_text(offset))
		memcpy(&value, control->text + (offset - CONTROL_TEXT), sizeof(value));
	return value;
}

void control_write(struct control *control, uint32_t offset, uint32_t value)
{
	if (offset == CONTROL_COMMAND)
		run_command(control, value);
	else if (offset == CONTROL_CYCLES_LO)
		control->cycles_low = value;
	else if (offset == CONTROL_CYCLES_HI)
		control->cycles_high = value;
	else if (is_text(offset))
		memcpy(control->text + (offset - CONTROL_TEXT), &value, sizeof(value));
}
