// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/clock.h"
#include "os/orphans.h"
#include "os/process.h"
#include "os/signals.h"

#define STOP_GRACE_NS (5 * NS_PER_SECOND)
#define STOP_POLL_US 5000
#define SIGNAL_STATUS 128

static bool is_program(const char *file)
{
	struct stat status;

	return !stat(file, &status) && S_ISREG(status.st_mode) && !access(file, X_OK);
}

int process_check_program(const char *program, struct error *error)
{
	const char *path = getenv("PATH") ?: "/bin:/usr/bin";
	const char *folders = strchr(program, '/') ? "" : path;
	char file[PATH_MAX];

	do {
		int length = (int)strcspn(folders, ":");

		if (is_program(TEXT_SET(file, "%.*s%s%s", length, folders, length ? "/" : "",
					program)))
			return 0;
		folders += length;
	} while (*folders++);
	if (strchr(program, ' '))
		return error_set(
			error,
			"cannot run \"%.200s\": no such program, or it is not executable; give its arguments apart, or use sh -c '...'",
			program);
	return error_set(
		error,
		"cannot run \"%.200s\": no such program, or it is not executable; check its name and PATH",
		program);
}

int process_start(char *const *argv, int output, bool time_limited, struct process *process,
		  struct error *error)
{
	bool own_group = time_limited || !isatty(STDIN_FILENO);
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t signals;
	int failure;

	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
	posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
	posix_spawnattr_init(&attributes);
	sigemptyset(&signals);
	posix_spawnattr_setsigmask(&attributes, &signals);
	sigaddset(&signals, SIGPIPE);
	sigaddset(&signals, SIGXFSZ);
	posix_spawnattr_setsigdefault(&attributes, &signals);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
						      (own_group ? POSIX_SPAWN_SETPGROUP : 0));
	*process = (struct process){ .own_group = own_group };
	failure = posix_spawnp(&process->pid, argv[0], &actions, &attributes, argv, environ);
	posix_spawnattr_destroy(&attributes);
	posix_spawn_file_actions_destroy(&actions);
	if (!failure)
		return 0;
	process->pid = 0;
	return error_set(error, "cannot run \"%.200s\": %s", argv[0], strerror(failure));
}

bool process_has_ended(struct process *process)
{
	int status;

	if (process->pid && waitpid(process->pid, &status, WNOHANG) > 0) {
		process->pid = 0;
		process->status = WIFEXITED(status) ? WEXITSTATUS(status) :
						      SIGNAL_STATUS + WTERMSIG(status);
	}
	return !process->pid;
}

/* One look at what is left of the command. Returns whether to look again. */
static bool lingers(struct process *process, pid_t group, struct orphans *orphans, bool late)
{
	bool running;

	if (late && (group || process->pid))
		kill(group ? -group : process->pid, SIGKILL);
	/* In this order: by the time that it has ended, its children are ours. */
	running = !process_has_ended(process);
	return orphans_stop(orphans, group, late) || running ||
	       (group && !late && !kill(-group, 0));
}

void process_stop(struct process *process)
{
	pid_t group = process->own_group ? process->pid : 0;
	uint64_t deadline = clock_now_ns() + STOP_GRACE_NS;
	struct orphans orphans;

	if (!process->pid)
		return;
	orphans_adopt(&orphans);
	kill(group ? -group : process->pid, SIGTERM);
	kill(group ? -group : process->pid, SIGCONT);
	while (lingers(process, group, &orphans, clock_now_ns() >= deadline))
		usleep(STOP_POLL_US);
	orphans_release(&orphans);
}

static void await(struct process *process, int signals, uint64_t deadline_ns,
		  struct process_result *result)
{
	struct pollfd fd = { signals, POLLIN, 0 };

	while (!process_has_ended(process) && !result->stop_signal && !result->timed_out) {
		uint64_t now = clock_now_ns();

		result->timed_out = now >= deadline_ns;
		if (!result->timed_out)
			poll(&fd, 1, clock_poll_ms(deadline_ns - now));
		result->stop_signal = signals_take(signals);
	}
}

int process_run(char *const *argv, int output, uint64_t timeout_ns, struct process_result *result,
		struct error *error)
{
	int signals = signals_open(error), failed;
	uint64_t start = clock_now_ns();
	struct process process;

	*result = (struct process_result){};
	if (signals < 0)
		return -1;
	failed = process_start(argv, output, timeout_ns, &process, error);
	await(&process, signals, timeout_ns ? start + timeout_ns : UINT64_MAX, result);
	result->seconds = (double)(clock_now_ns() - start) / NS_PER_SECOND;
	process_stop(&process);
	result->status = process.status;
	/* Ctrl-C may have ended the command before it reached us. */
	result->stop_signal = result->stop_signal ?: signals_take(signals);
	signals_close(signals);
	return failed;
}
