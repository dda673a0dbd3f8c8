// SPDX-License-Identifier: GPL-2.0-or-later
/* A workload that is stopped leaves nothing running, and takes nothing else with it. */
#include <fcntl.h>
#include <kselftest_harness.h>
#include <pty.h>

#include "os/process.h"

/* Every process of a script holds this descriptor, so its pipe ends with the last of them. */
#define SCRIPT_FD 9
#define READY "echo >&9; "
#define IDLE "exec sleep 100"

FIXTURE(workload)
{
	struct process process;
	int pipe;
};

FIXTURE_VARIANT(workload)
{
	bool at_terminal;
};

/* clang-format off */
FIXTURE_VARIANT_ADD(workload, in_a_script) { .at_terminal = false };
FIXTURE_VARIANT_ADD(workload, at_a_terminal) { .at_terminal = true };
/* clang-format on */

FIXTURE_SETUP(workload)
{
	int master, input = open("/dev/null", O_RDONLY);

	if (variant->at_terminal)
		ASSERT_EQ(0, openpty(&master, &input, NULL, NULL, NULL));
	ASSERT_EQ(STDIN_FILENO, dup2(input, STDIN_FILENO));
}

FIXTURE_TEARDOWN(workload)
{
}

/* Returns the script's pipe once it is READY, or -1. */
static int start(const char *script, struct process *process)
{
	char *const argv[] = { "sh", "-c", (char *)script, NULL };
	struct error error;
	int ends[2], kept;
	char line;

	if (pipe2(ends, O_CLOEXEC))
		return -1;
	kept = fcntl(ends[0], F_DUPFD_CLOEXEC, SCRIPT_FD + 1);
	close(ends[0]);
	dup2(ends[1], SCRIPT_FD);
	close(ends[1]);
	process_start(argv, STDERR_FILENO, false, process, &error);
	close(SCRIPT_FD);
	return read(kept, &line, 1) == 1 && !fcntl(kept, F_SETFL, O_NONBLOCK) ? kept : -1;
}

static bool all_gone(int pipe)
{
	char byte;

	return !read(pipe, &byte, 1);
}

static bool stops_whole(const char *script)
{
	struct process process;
	int pipe = start(script, &process);

	process_stop(&process);
	return pipe >= 0 && all_gone(pipe);
}

TEST_F(workload, children_and_grandchildren_end)
{
	EXPECT_TRUE(stops_whole("sleep 100 & ( (" READY IDLE "); true ); true"));
}

TEST_F(workload, a_child_that_ignores_sigterm_ends)
{
	EXPECT_TRUE(stops_whole("(trap '' TERM; " READY IDLE "); true"));
}

/* So is a child that a shell was forking when the signal came. */
TEST_F(workload, a_child_born_after_the_signal_ends)
{
	EXPECT_TRUE(stops_whole("trap 'sleep 100 & exit' TERM; (" READY IDLE ") & wait"));
}

TEST_F(workload, a_child_in_another_session_ends)
{
	EXPECT_TRUE(stops_whole("setsid sh -c '" READY IDLE "' & wait"));
}

TEST_F(workload, a_child_is_asked_once_and_may_tidy_up)
{
	char said[16] = "";

	self->pipe = start("(trap 'printf asked >&9; sleep 0.1; printf ,done >&9; exit' TERM; "
			   "(" READY IDLE ") & wait); true",
			   &self->process);
	process_stop(&self->process);
	EXPECT_LT(0, read(self->pipe, said, sizeof(said) - 1));
	EXPECT_STREQ("asked,done", said);
	EXPECT_EQ(128 + SIGTERM, self->process.status);
}

/* A shell makes the tee of "pcie-gate > >(tee log)" our child. */
TEST_F(workload, our_other_children_go_on)
{
	self->pipe = start(READY IDLE, &self->process);
	EXPECT_TRUE(stops_whole("(" READY IDLE "); true"));
	EXPECT_FALSE(process_has_ended(&self->process));
	process_stop(&self->process);
}

/* A plan's set-up command may start a server for the runs that follow. */
TEST_F(workload, what_a_finished_command_left_goes_on)
{
	char said[16] = "";
	pid_t server;

	EXPECT_TRUE(stops_whole("(" READY IDLE "); true"));
	self->pipe = start("sleep 100 & " READY "echo $! >&9", &self->process);
	while (!process_has_ended(&self->process))
		usleep(1000);
	process_stop(&self->process);
	EXPECT_TRUE(stops_whole("(" READY IDLE "); true"));
	ASSERT_LT(0, read(self->pipe, said, sizeof(said) - 1));
	server = (pid_t)strtol(said, NULL, 10);
	EXPECT_FALSE(all_gone(self->pipe));
	ASSERT_LT(0, server);
	kill(server, SIGKILL);
}

TEST_HARNESS_MAIN
