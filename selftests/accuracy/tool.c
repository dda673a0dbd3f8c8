// SPDX-License-Identifier: GPL-2.0-or-later
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tool.h"

struct json_object *tool_run(const char *const *argv)
{
	struct json_object *result = NULL;
	posix_spawn_file_actions_t actions;
	int ends[2], failed;
	pid_t child;

	if (pipe2(ends, O_CLOEXEC))
		return NULL;
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
	failed = posix_spawn(&child, argv[0], &actions, NULL, (char **)argv, environ);
	posix_spawn_file_actions_destroy(&actions);
	close(ends[1]);
	if (!failed)
		result = json_object_from_fd(ends[0]);
	close(ends[0]);
	if (!failed)
		waitpid(child, NULL, 0);
	return result;
}
