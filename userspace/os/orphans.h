/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What a command leaves behind while it is being stopped. As a subreaper we inherit each
 * process whose parent ends, so we find those that a signal to a process group cannot reach.
 */
#ifndef OS_ORPHANS_H
#define OS_ORPHANS_H

#include <stdbool.h>
#include <sys/types.h>

/* The lists are as /proc gives them, or NULL if they are empty. */
struct orphans {
	char *own; /* the children that we had before, which are left alone */
	char *seen; /* our children at the last look */
};

void orphans_adopt(struct orphans *orphans);
/*
 * Asks each new orphan to end, unless it was asked as a member of @group; kills them all if
 * @late. Returns whether to look again. One that we may not signal is not waited for.
 */
bool orphans_stop(struct orphans *orphans, pid_t group, bool late);
void orphans_release(struct orphans *orphans);

#endif /* OS_ORPHANS_H */
