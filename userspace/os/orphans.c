// SPDX-License-Identifier: GPL-2.0-or-later
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/orphans.h"

static char *list_children(void)
{
	FILE *file = fopen("/proc/thread-self/children", "re");
	char *list = NULL;
	size_t size = 0;

	if (!file)
		return NULL;
	if (getline(&list, &size, file) <= 0) {
		free(list);
		list = NULL;
	}
	fclose(file);
	return list;
}

/* Returns 0 at the end of the list. */
static pid_t next_pid(char **list)
{
	return *list ? (pid_t)strtol(*list, list, 10) : 0;
}

static bool is_listed(char *list, pid_t wanted)
{
	pid_t pid;

	while ((pid = next_pid(&list)) && pid != wanted)
		continue;
	return pid;
}

void orphans_adopt(struct orphans *orphans)
{
	*orphans = (struct orphans){ .own = list_children() };
	prctl(PR_SET_CHILD_SUBREAPER, 1UL);
}

bool orphans_stop(struct orphans *orphans, pid_t group, bool late)
{
	char *children = list_children(), *rest = children;
	bool again = false;
	pid_t pid;

	while ((pid = next_pid(&rest))) {
		if (is_listed(orphans->own, pid))
			continue;
		if (late) {
			kill(pid, SIGKILL);
		} else if (!is_listed(orphans->seen, pid) && getpgid(pid) != group) {
			kill(pid, SIGTERM);
			kill(pid, SIGCONT);
		}
		/* One that has just ended may have left us more. */
		if (waitpid(pid, NULL, WNOHANG) > 0 || !kill(pid, 0))
			again = true;
	}
	free(orphans->seen);
	orphans->seen = children;
	return again;
}

void orphans_release(struct orphans *orphans)
{
	prctl(PR_SET_CHILD_SUBREAPER, 0UL);
	free(orphans->own);
	free(orphans->seen);
}
