// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "proxy.h"
#include "server.h"

#define SLICE_CYCLES 128
/* Accesses come in bursts, and a slice between each two would be most of their cost. */
#define BURST_REQUESTS 32
#define BURST_GAP_MS 1
#define BUSY_NS_PER_CYCLE 500
#define IDLE_NS_PER_CYCLE 20000
#define BUSY_NAP_MS 1
#define IDLE_NAP_MS 20
/* Time that was lost to other processes is made up for only this far. */
#define MAX_ARREARS_NS 40000000

struct server {
	struct proxy proxy;
	int signals; /* a signalfd, or -1 */
	pid_t child;
	int status;
	int64_t paid_until_ns; /* the cycles run so far should have taken until then */
	uint64_t paid_cycles;
	unsigned int burst; /* requests since the last slice or silence */
};

static int64_t now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000000000LL + now.tv_nsec;
}

/* Runs a slice if one is due. Returns how many milliseconds the device can then wait. */
static int run_slice(struct server *server)
{
	struct refdev *device = server->proxy.control.device;
	bool busy = refdev_is_busy(device);
	int64_t now = now_ns(), until = server->paid_until_ns;

	if (server->burst % BURST_REQUESTS)
		return BURST_GAP_MS;
	until += (device->cycles - server->paid_cycles) *
		 (busy ? BUSY_NS_PER_CYCLE : IDLE_NS_PER_CYCLE);
	until = MIN(until, now + BUSY_NAP_MS * 1000000LL);
	server->paid_until_ns = MAX(until, now - MAX_ARREARS_NS);
	server->paid_cycles = device->cycles;
	if (until > now)
		return busy ? BUSY_NAP_MS : IDLE_NAP_MS;
	refdev_run(device, SLICE_CYCLES);
	return 0;
}

/* Returns true once the child has exited. */
static bool handle_signal(struct server *server)
{
	struct signalfd_siginfo info;

	if (read(server->signals, &info, sizeof(info)) != sizeof(info))
		return false;
	if (info.ssi_signo == SIGCHLD)
		return waitpid(server->child, &server->status, WNOHANG) == server->child;
	kill(server->child, info.ssi_signo);
	return false;
}

/* Ends when the child does, or if there is none, when the socket closes. */
static int serve(struct server *server, struct error *error)
{
	struct pollfd watched[] = { { server->proxy.fd, POLLIN, 0 },
				    { server->signals, POLLIN, 0 } };

	for (;;) {
		int timeout_ms = watched[0].fd < 0 ? -1 : run_slice(server);
		int state;

		if (poll(watched, ARRAY_SIZE(watched), timeout_ms) < 0 && errno != EINTR)
			return error_set(error, "cannot wait for QEMU: %s", strerror(errno));
		if (watched[1].revents && handle_signal(server))
			return 0;
		server->burst = watched[0].revents ? server->burst + 1 : 0;
		if (!watched[0].revents)
			continue;
		state = proxy_serve(&server->proxy, error);
		if (state < 0 || (!state && !server->child))
			return state;
		if (!state)
			watched[0].fd = -1;
	}
}

int server_serve(struct refdev *device, int fd, struct error *error)
{
	struct server server = { .proxy = { .fd = fd, .control.device = device }, .signals = -1 };

	return serve(&server, error);
}

static void become_command(char **command, int socket, int fd, pid_t parent, const sigset_t *mask)
{
	prctl(PR_SET_PDEATHSIG, SIGTERM);
	sigprocmask(SIG_SETMASK, mask, NULL);
	if (getppid() == parent && dup2(socket, fd) >= 0 && !fcntl(fd, F_SETFD, 0))
		execvp(command[0], command);
	fprintf(stderr, "refdev: cannot run %s: %s\n", command[0], strerror(errno));
	_exit(127);
}

static int watch_signals(sigset_t *before)
{
	static const int numbers[] = { SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM };
	sigset_t signals;

	sigemptyset(&signals);
	for (size_t i = 0; i < ARRAY_SIZE(numbers); i++)
		sigaddset(&signals, numbers[i]);
	signal(SIGCHLD, SIG_DFL);
	sigprocmask(SIG_BLOCK, &signals, before);
	return signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
}

int server_exec(struct refdev *device, char **command, int fd, struct error *error)
{
	struct server server = { .proxy.control.device = device };
	pid_t parent = getpid();
	sigset_t mask;
	int pair[2];

	server.signals = watch_signals(&mask);
	if (server.signals < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair))
		return error_set(error, "cannot make a socket pair: %s", strerror(errno));
	server.child = fork();
	if (server.child < 0)
		return error_set(error, "cannot start %s: %s", command[0], strerror(errno));
	if (!server.child)
		become_command(command, pair[1], fd, parent, &mask);
	close(pair[1]);
	server.proxy.fd = pair[0];
	if (serve(&server, error)) {
		kill(server.child, SIGKILL);
		waitpid(server.child, NULL, 0);
		return -1;
	}
	if (WIFSIGNALED(server.status))
		return 128 + WTERMSIG(server.status);
	return WEXITSTATUS(server.status);
}
