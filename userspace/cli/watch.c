// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <poll.h>
#include <string.h>

#include "capture/device.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/watch_metrics.h"
#include "os/clock.h"
#include "os/output_file.h"
#include "watch/row.h"

struct watched {
	struct device device;
	struct perf_evidence_snapshot previous;
	uint64_t snapshots;
};

struct watch {
	uint64_t period_ns, rows, start_ns;
	enum watch_format format;
	FILE *out;
	const char *out_name;
	unsigned int count;
	struct watched device[DISCOVERY_MAX_DEVICES];
	struct pollfd fds[DISCOVERY_MAX_DEVICES]; /* -1 once a device has had its rows */
};

static bool is_simulated(const struct device *device)
{
	return device->info.flags & PERF_EVIDENCE_FLAG_SIMULATED;
}

static int open_devices(struct watch *watch, const char *name, struct error *error)
{
	struct instruments found;

	if (discovery_select(name, &found, error))
		return -1;
	for (; watch->count < found.count; watch->count++) {
		struct device *device = &watch->device[watch->count].device;

		if (device_open(&found.item[watch->count], device, error) ||
		    device_stream(device, watch->period_ns, error))
			return -1;
		watch->fds[watch->count] = (struct pollfd){ device->fd, POLLIN, 0 };
		if (is_simulated(device) && watch->format == WATCH_TEXT)
			command_note("%s is simulated", address_format(device->address).text);
	}
	return 0;
}

static int cannot_write(const struct watch *watch, struct error *error)
{
	return error_set(error, "cannot write to %.500s: %s", watch->out_name, strerror(errno));
}

/* Rows go out as they come, so the file is not written aside and renamed. */
static int open_output(struct watch *watch, const char *name, struct error *error)
{
	if (!name || !strcmp(name, "-"))
		return 0;
	if (output_file_check(name, error))
		return -1;
	watch->out_name = name;
	watch->out = fopen(name, "we");
	if (!watch->out)
		return cannot_write(watch, error);
	return 0;
}

static int take_snapshot(struct watch *watch, struct watched *watched, struct error *error)
{
	const struct device *device = &watched->device;
	struct perf_evidence_snapshot snapshot;
	struct path path;
	int count = device_read(device, &snapshot, 1, error);

	if (count <= 0)
		return count;
	if (device_decoded_path(device, &path, error))
		return -1;
	if (watched->snapshots++) {
		const struct watch_row row = {
			(double)(snapshot.time_ns - watch->start_ns) / NS_PER_SECOND,
			device->address, is_simulated(device),
			reading_between(&watched->previous, &snapshot, &device->info, &path)
		};

		watch_print_row(watch->out, watch->format, &row);
	}
	watched->previous = snapshot;
	if (fflush(watch->out))
		return cannot_write(watch, error);
	return 0;
}

static int follow(struct watch *watch, struct error *error)
{
	watch_print_titles(watch->out, watch->format);
	for (unsigned int left = watch->count; left;) {
		poll(watch->fds, watch->count, -1);
		for (unsigned int i = 0; i < watch->count; i++) {
			if (!watch->fds[i].revents)
				continue;
			if (take_snapshot(watch, &watch->device[i], error))
				return -1;
			if (watch->device[i].snapshots > watch->rows) {
				device_close(&watch->device[i].device);
				watch->fds[i] = (struct pollfd){ .fd = -1 };
				left--;
			}
		}
	}
	return 0;
}

static int run(const struct command *command, int argc, char **argv)
{
	static struct watch watch;
	const char *device = NULL, *output = NULL;
	bool csv = false, prometheus = false;
	const struct cli_option options[] = {
		{ "device", "ADDR", "watch only this device", .text = &device },
		{ "interval", "TIME", "between readings (1s)", .parse = device_parse_period,
		  .number = &watch.period_ns },
		{ "count", "N", "stop after this many readings", .parse = option_parse_count,
		  .number = &watch.rows },
		{ "output", "FILE", "write there", 'o', .text = &output },
		{ "csv", NULL, "print CSV", .flag = &csv },
		{ "prometheus", NULL, "give metrics; FILE is replaced whole each time",
		  .flag = &prometheus },
		{},
	};
	struct arguments arguments = {};
	struct error error;
	int failed;

	watch.period_ns = NS_PER_SECOND;
	watch.rows = UINT64_MAX;
	options_parse(command, options, argc, argv, &arguments);
	if (csv + arguments.json + prometheus > 1)
		return options_error(command, "choose one of --csv, --json and --prometheus");
	watch.start_ns = clock_now_ns();
	if (csv)
		watch.format = WATCH_CSV;
	else if (arguments.json)
		watch.format = WATCH_JSON;
	watch.out = stdout;
	watch.out_name = "standard output";
	if (prometheus)
		failed = watch_metrics(device, output ?: "-", watch.period_ns, watch.rows, &error);
	else
		failed = open_devices(&watch, device, &error) ||
			 open_output(&watch, output, &error) || follow(&watch, &error);
	if (failed)
		return command_fail(&error);
	return EXIT_OK;
}

const struct command watch_command = {
	.name = "watch",
	.summary = "Show rate, occupancy and stalls as they happen",
	.usage = "[--interval TIME] [--count N] [--csv|--json|--prometheus] [-o FILE]",
	.example = "pcie-gate watch --interval 200ms --count 10",
	.run = run,
};
