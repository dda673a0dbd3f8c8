// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "inspect/benchmark_run.h"
#include "os/clock.h"
#include "os/process.h"
#include "os/signals.h"

#define LOOK_INTERVAL_NS (200 * NS_PER_MS)

struct run {
	const char *program;
	struct process process;
	int signals, pipe[2];
	int saved; /* a file in memory */
	size_t bytes;
};

/* Returns 1 if there may be more to read at once. */
static int save_output(struct run *run, struct error *error)
{
	char buffer[1 << 16];
	ssize_t length = read(run->pipe[0], buffer, sizeof(buffer));

	if (length <= 0)
		return 0;
	run->bytes += length;
	if (run->bytes > BENCHMARK_MAX_BYTES || memchr(buffer, '\0', length))
		return error_set(
			error,
			"%.200s printed data, or more than %d MiB; send its data elsewhere, as with dd's of=/dev/null",
			run->program, BENCHMARK_MAX_BYTES >> 20);
	fwrite(buffer, 1, length, stderr);
	if (write(run->saved, buffer, length) != length)
		return error_set(error, "cannot keep the output of %.200s: %s", run->program,
				 strerror(errno));
	return 1;
}

static int follow(struct run *run, struct host_watch *watch, struct error *error)
{
	struct pollfd fds[] = { { run->signals, POLLIN, 0 }, { run->pipe[0], POLLIN, 0 } };
	uint64_t next_look = clock_now_ns() + LOOK_INTERVAL_NS;
	int status;

	while (!process_has_ended(&run->process)) {
		uint64_t now = clock_now_ns();

		if (now >= next_look) {
			host_watch_command(watch, run->process.pid);
			host_watch_links(watch);
			next_look = clock_now_ns() + LOOK_INTERVAL_NS;
		}
		poll(fds, ARRAY_SIZE(fds), clock_poll_ms(next_look - now));
		if (signals_take(run->signals))
			return error_set(error, "%.200s was stopped before it gave a rate",
					 run->program);
		if (save_output(run, error) < 0)
			return -1;
	}
	while ((status = save_output(run, error)) > 0)
		continue;
	if (!status && run->process.status)
		return error_set(error, "%.200s failed with status %d, so its rate is not taken",
				 run->program, run->process.status);
	return status;
}

static int read_saved(const struct run *run, const struct benchmark_choice *choice,
		      struct benchmark *benchmark, struct error *error)
{
	struct lines *lines;
	char name[256];
	int status;

	lseek(run->saved, 0, SEEK_SET);
	lines = lines_attach(run->saved, TEXT_SET(name, "the output of %.200s", run->program),
			     BENCHMARK_MAX_LINE, error);
	status = lines ? benchmark_read(lines, choice, benchmark, error) : -1;
	lines_close(lines);
	return status;
}

int benchmark_run(char *const *argv, struct host_watch *watch,
		  const struct benchmark_choice *choice, struct benchmark *benchmark,
		  struct error *error)
{
	struct run run = { argv[0], .signals = signals_open(error), .pipe = { -1, -1 } };
	int status;

	if (run.signals < 0)
		return -1;
	run.saved = memfd_create("benchmark", MFD_CLOEXEC);
	if (run.saved < 0 || pipe2(run.pipe, O_CLOEXEC) || fcntl(run.pipe[0], F_SETFL, O_NONBLOCK))
		status = error_set(error, "cannot run \"%.200s\": %s", argv[0], strerror(errno));
	else
		status = process_start(argv, run.pipe[1], false, &run.process, error);
	if (!status)
		status = follow(&run, watch, error);
	process_stop(&run.process);
	signals_close(run.signals);
	if (!status)
		status = read_saved(&run, choice, benchmark, error);
	close(run.pipe[0]);
	close(run.pipe[1]);
	close(run.saved);
	return status;
}
