// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <poll.h>
#include <string.h>

#include "cli/command.h"
#include "cli/watch_metrics.h"
#include "os/clock.h"
#include "os/output_file.h"
#include "os/signals.h"
#include "watch/monitor.h"
#include "watch/prometheus.h"

static void note(const char *text)
{
	command_note("%s", text);
}

/* Returns false if a signal asks us to stop first. */
static bool wait_until(int signals, uint64_t due_ns)
{
	struct pollfd fd = { signals, POLLIN, 0 };

	while (!signals_take(signals)) {
		uint64_t now = clock_now_ns();

		if (now >= due_ns)
			return true;
		poll(&fd, 1, clock_poll_ms(due_ns - now));
	}
	return false;
}

static int publish(const struct monitor *monitor, const char *name, struct error *error)
{
	struct output_file file;

	if (output_file_open(name, &file, error))
		return -1;
	prometheus_print(file.out, monitor->status, monitor->count, time(NULL));
	if (file.out == stdout && fflush(stdout))
		return error_set(error, "cannot write to standard output: %s", strerror(errno));
	return output_file_close(&file, error);
}

static int follow(struct monitor *monitor, const char *file, uint64_t period_ns, uint64_t count,
		  struct error *error)
{
	int signals = signals_open(error);
	int failed = signals < 0;

	while (!failed && count-- && wait_until(signals, clock_now_ns() + period_ns))
		failed = monitor_sample(monitor, error) || publish(monitor, file, error);
	if (signals >= 0)
		signals_close(signals);
	return -failed;
}

int watch_metrics(const char *device, const char *file, uint64_t period_ns, uint64_t count,
		  struct error *error)
{
	static struct instruments named;
	static struct monitor monitor;

	if (output_file_check(file, error) || (device && discovery_select(device, &named, error)))
		return -1;
	monitor.only = device ? &named.item[0].address : NULL;
	monitor.note = note;
	if (monitor_sample(&monitor, error))
		return -1;
	if (!monitor.count)
		note("no instrumented device yet; `pcie-gate` says why");
	return follow(&monitor, file, period_ns, count, error);
}
