// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <unistd.h>

#include "capture/device.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "pcie/path.h"
#include "watch/row.h"

#define SAMPLE_US 200000

/* What any user may read in sysfs, with its key in JSON. */
enum {
	TAGS,
	USABLE,
	MPS,
	ROUND_TRIP,
	TARGET,
	REQUIRED,
	ATTRIBUTE_COUNT
};

static const char *const attributes[ATTRIBUTE_COUNT][2] = {
	{ "tags", "tags" },
	{ "usable_tags", "usable_tags" },
	{ "negotiated_payload_bytes", "mps_bytes" },
	{ "observed_rtt_ns", "round_trip_ns" },
	{ "target_rate_mb_s", "target_mb_per_s" },
	{ "required_tags", "required_tags" },
};

struct summary {
	const struct instrument *instrument;
	double value[ATTRIBUTE_COUNT];
	enum tristate simulated;
	/* The rest needs the character device. */
	struct path path;
	struct reading reading;
	struct error problem; /* why there is no reading; empty if there is one */
};

static void sample(const struct device *device, struct summary *summary)
{
	struct perf_evidence_snapshot first, second;

	if (device_decoded_path(device, &summary->path, &summary->problem) ||
	    device_snapshot(device, &first, &summary->problem))
		return;
	usleep(SAMPLE_US);
	if (!device_snapshot(device, &second, &summary->problem))
		summary->reading = reading_between(&first, &second, &device->info, &summary->path);
}

static void gather(const struct instrument *instrument, struct summary *summary)
{
	double simulated = discovery_read_number(instrument, "simulated");
	struct device device;

	*summary = (struct summary){ .instrument = instrument };
	if (!isnan(simulated))
		summary->simulated = simulated ? STATE_ON : STATE_OFF;
	for (size_t i = 0; i < ATTRIBUTE_COUNT; i++)
		summary->value[i] = discovery_read_number(instrument, attributes[i][0]) ?: NAN;
	if (device_open(instrument, &device, &summary->problem))
		return;
	sample(&device, summary);
	device_close(&device);
}

static void describe_reading(struct document *document, const struct summary *summary)
{
	const struct reading *reading = &summary->reading;

	if (*summary->problem.text)
		document_field(document, "Now", "unknown: %s", summary->problem.text);
	else if (reading->status != READING_OK)
		document_field(document, "Now", "unknown: the counters were %s",
			       reading_status_name(reading->status));
	else
		document_field(document, "Now", "reads %s, writes %s, %s tags in use",
			       format_rate(reading->figure[FIGURE_READ_RATE]).text,
			       format_rate(reading->figure[FIGURE_WRITE_RATE]).text,
			       format_number(reading->figure[FIGURE_OCCUPANCY_MEAN]).text);
}

static void describe(struct document *document, const struct summary *summary)
{
	const double *value = summary->value;

	document_heading(document, "%s  /dev/perf_evidence%u%s",
			 address_format(summary->instrument->address).text,
			 summary->instrument->index,
			 summary->simulated == STATE_ON ? "  (simulated device)" : "");
	document_field(document, "Link", "%s, MPS %s, MRRS %s",
		       link_format(summary->path.hop[0].link).text, format_size(value[MPS]).text,
		       format_size(known(summary->path.hop[0].mrrs_bytes)).text);
	document_field(document, "Tags", "%s usable of %s", format_number(value[USABLE]).text,
		       format_number(value[TAGS]).text);
	document_field(document, "Round trip", "%s unloaded",
		       format_time(value[ROUND_TRIP] / 1e9).text);
	describe_reading(document, summary);
	if (isnan(value[TARGET]))
		document_field(document, "Sizing", "no target is set in sysfs (target_rate_mb_s)");
	else
		document_field(document, "Sizing", "%s needs %s tags%s",
			       format_rate(value[TARGET] * 1e6).text,
			       format_number(value[REQUIRED]).text,
			       value[REQUIRED] > value[USABLE] ? ": undersized" : "");
}

static void add_json(struct json_object *object, const struct summary *summary)
{
	json_add_text(object, "address", address_format(summary->instrument->address).text);
	json_add_number(object, "index", summary->instrument->index);
	json_add_tristate(object, "simulated", summary->simulated);
	json_add_number(object, "speed_gts", link_speed_gts(summary->path.hop[0].link));
	json_add_known(object, "width", summary->path.hop[0].link.width);
	json_add_known(object, "mrrs_bytes", summary->path.hop[0].mrrs_bytes);
	for (size_t i = 0; i < ATTRIBUTE_COUNT; i++)
		json_add_number(object, attributes[i][1], summary->value[i]);
	if (*summary->problem.text)
		json_add_null(object, "reading");
	else
		reading_add_json(json_add_object(object, "reading"), &summary->reading);
	json_add_text(object, "problem", summary->problem.text);
}

static int run(const struct command *command, int argc, char **argv)
{
	const char *name = NULL;
	const struct cli_option options[] = {
		{ "device", "ADDR", "only this device", .text = &name },
		{},
	};
	struct json_object *result, *devices;
	struct arguments arguments = {};
	struct document document = {};
	struct instruments found;
	struct summary summary;
	struct error error;
	int failed;

	options_parse(command, options, argc, argv, &arguments);
	failed = discovery_select(name, &found, &error);
	result = json_object_new_object();
	devices = json_add_array(result, "devices");
	for (unsigned int i = 0; !failed && i < found.count; i++) {
		gather(&found.item[i], &summary);
		if (arguments.json)
			add_json(json_add_object(devices, NULL), &summary);
		else
			describe(&document, &summary);
	}
	if (arguments.json)
		json_print(stdout, result);
	else
		json_object_put(result);
	if (failed)
		return command_fail(&error);
	return command_print(&document);
}

const struct command summary_command = {
	.name = "summary",
	.summary = "Sum up every instrumented device (the default)",
	.usage = "[--device ADDR]",
	.example = "pcie-gate",
	.run = run,
};
