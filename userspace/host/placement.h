/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The NUMA nodes on which a command runs and keeps its memory. */
#ifndef HOST_PLACEMENT_H
#define HOST_PLACEMENT_H

#include <sys/types.h>

#include "pcie/host_facts.h"

/* Threads that one look visits. */
#define PLACEMENT_MAX_THREADS 4096

/* Set the first and zero the rest. */
struct placement {
	const char *sysfs;

	unsigned int looks;
	double cpu[HOST_MAX_NODES]; /* ticks of CPU time, of the threads found on each node */
	double memory[HOST_MAX_NODES]; /* KiB that it had written, when that was the most */
};

/* Looks at @command and its descendants. */
void placement_look(struct placement *placement, pid_t command);
/* Sets the machine's nodes, and the command's. */
void placement_facts(const struct placement *placement, struct host_facts *facts);

#endif /* HOST_PLACEMENT_H */
